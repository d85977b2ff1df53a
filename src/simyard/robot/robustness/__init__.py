"""Makes episodes harder on purpose, with faults, perturbations and other words."""
