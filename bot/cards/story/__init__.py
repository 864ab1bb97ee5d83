"""What a table has played so far: the log, and each session's recap."""
