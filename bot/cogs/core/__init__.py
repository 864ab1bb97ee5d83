"""The path that every command travels: in through the door, one move, then its cards."""
