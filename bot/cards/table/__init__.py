"""The cards about a table as a whole: its set-up, status, pauses and help."""
