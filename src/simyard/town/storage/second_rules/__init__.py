"""What version 2 of the rules did otherwise. Only the converter of old records uses it, and no running town does."""
