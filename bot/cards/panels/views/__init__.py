"""What a viewer may see on each page of the panels."""
