"""The commands and buttons of characters, NPCs and their gear."""
