"""The path that every command travels: in through the router, one move, then its cards."""
