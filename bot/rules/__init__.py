"""The game itself: plain functions on frozen values, with no I/O, clock or global random."""
