"""The commands and buttons of damage, effects and rests."""
