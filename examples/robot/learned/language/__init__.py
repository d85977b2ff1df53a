"""Makes the language network of the learned policy: invents instructions, trains on them, and exports the result."""
