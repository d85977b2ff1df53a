"""The `learned` policy: three small networks that read, see and choose the hand's keyposes."""
