"""The values that a game is made of, a file for each noun, and the facts that moves report."""
