"""The moves of an encounter."""

__all__ = [
    "abilities",
    "actions",
    "attacks",
    "care",
    "closing",
    "defence",
    "encounters",
    "joining",
    "movement",
    "stances",
    "surprise",
    "turn_taking",
    "vehicles",
]
