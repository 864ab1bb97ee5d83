"""Cards, buttons and forms, drawn from the views that the rules give."""
