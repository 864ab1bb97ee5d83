"""Damage, healing, effects, conditions and dying."""
