"""What the bot shows: a package for each topic, and the presenter that turns a move into cards."""
