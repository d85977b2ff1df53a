"""Reads IFC building models, through IfcOpenShell."""
