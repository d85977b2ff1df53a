"""The scene data sets of Habitat, as habitat-sim reads them."""
