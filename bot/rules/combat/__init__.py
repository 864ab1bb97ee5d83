"""The moves of an encounter."""

__all__ = [
    "actions",
    "attacks",
    "defence",
    "encounters",
    "joining",
    "movement",
    "stances",
    "surprise",
    "turn_taking",
    "vehicles",
]
