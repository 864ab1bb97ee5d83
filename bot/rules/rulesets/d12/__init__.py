"""Dice pools, with Critical dice and Focus paid in Mind."""
