"""What a viewer may see of a check."""
