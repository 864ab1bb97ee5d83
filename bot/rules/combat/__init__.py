"""The moves of an encounter."""
