"""What a viewer may see of an encounter."""
