"""The back ends that ask a model server."""
