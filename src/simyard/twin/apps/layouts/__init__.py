"""Layout against layout: the same trips in several files or variants, and the paired differences."""
