"""`/gm` and `/player`, with a cog for each page."""
