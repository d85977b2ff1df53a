"""One run of an experiment: an arm, with one seed. `simyard.experiments` plans the runs and reports on them."""
