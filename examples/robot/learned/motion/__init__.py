"""The scripted teacher of keyposes, and the network that imitates it."""
