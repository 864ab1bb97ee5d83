"""The commands and buttons that read what a table has played."""
