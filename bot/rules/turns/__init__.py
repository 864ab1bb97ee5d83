"""The order of an encounter, what a turn allows, and where everyone stands."""

__all__ = ["action_economy", "initiative", "positions"]
