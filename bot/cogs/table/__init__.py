"""The commands, buttons and listeners that look after a table as a whole."""
