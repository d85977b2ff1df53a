"""The `learned` policy: three small networks that read, see and propose keyposes, and the code that joins them."""
