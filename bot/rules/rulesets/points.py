"""What making a character costs (T7)."""


class Points:
    """A point for a point."""
