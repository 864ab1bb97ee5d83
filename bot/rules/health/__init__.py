"""Damage, healing, effects, conditions and dying."""

__all__ = ["conditions", "dying", "effects", "harm", "lapses"]
