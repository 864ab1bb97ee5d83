"""What a viewer may see of a table. Cards are drawn from these alone, so this is where secrets are kept."""
