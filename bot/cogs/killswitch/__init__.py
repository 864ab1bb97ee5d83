"""The commands and buttons of the Kill Switch."""
