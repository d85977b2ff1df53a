"""Reads Gazebo worlds and models, which are in SDFormat."""
