"""Checks that a reply is whole and has the form that was asked for."""
