"""Exports runs as a training set, in the form of Hugging Face's `imagefolder`."""
