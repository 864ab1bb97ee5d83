"""The order of an encounter, what a turn allows, and where everyone stands."""
