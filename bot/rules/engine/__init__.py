"""What every move runs on: the play, finding characters, the session's tally, and undo."""

__all__ = ["lookup", "play", "tally", "undo"]
