"""The private panels of `/gm` and `/player`, with a file for each page."""
