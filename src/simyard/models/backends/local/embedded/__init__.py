"""The `embedded` back end: a small chat model that runs in this process on ONNX Runtime, with no torch."""
