"""The cards of sheets, gear, the builder and imports."""
