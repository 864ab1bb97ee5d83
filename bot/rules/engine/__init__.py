"""What every move runs on: the play, finding characters, the session's tally, and undo."""
