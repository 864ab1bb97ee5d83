"""The commands and buttons of the story: the journal, clocks, voices, the chronicle and the log."""
