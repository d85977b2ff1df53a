"""Memory, recall and the reading of claims, for any world with residents. It knows no world."""
