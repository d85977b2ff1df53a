"""LIBERO-Plus and LIBERO-PRO, read and run from the user's own checkout of each."""
