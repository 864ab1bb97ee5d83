"""Last Word: a Discord bot that referees a tabletop role-playing game."""
