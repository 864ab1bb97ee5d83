"""The cards of Kill Switch phrases and their scenes."""
