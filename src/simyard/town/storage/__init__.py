"""How a town is kept on disk, and how what earlier releases and other tools stored is read."""
