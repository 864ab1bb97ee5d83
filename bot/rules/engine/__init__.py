"""What every move runs on: `Play`, finding characters, the session's statistics, and undo."""
