"""Audits a building with no agent: walks to an exit, step-free ways, clear widths and exit signs."""
