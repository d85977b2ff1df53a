"""What happens in a town. Rules do no I/O and know no model: they change the world that they are given."""
