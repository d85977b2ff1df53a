"""Minds answer what the town asks of a resident, from that resident's memories alone."""
