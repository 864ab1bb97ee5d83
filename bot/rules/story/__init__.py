"""The journal, the chronicle and portraits."""
