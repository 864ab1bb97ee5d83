"""The cards of damage, conditions, dying and rests."""
