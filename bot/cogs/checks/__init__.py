"""The commands and buttons that roll dice."""
