"""One resident's body and day: walking, needs and habits."""
