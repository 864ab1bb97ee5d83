"""The one door for secrets: what a viewer may see of a table. Cards are drawn from these alone."""
