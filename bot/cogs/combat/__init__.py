"""The commands and buttons of encounters and turns."""
