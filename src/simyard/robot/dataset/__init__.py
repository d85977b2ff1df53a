"""Successful episodes as a LeRobot data set, version 3.0, with the names of LeRobot's LIBERO sets."""
