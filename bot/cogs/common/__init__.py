"""What the commands of several topics share."""
