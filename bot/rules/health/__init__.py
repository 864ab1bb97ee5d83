"""Damage, healing and effects."""

__all__ = ["effects", "harm", "lapses"]
