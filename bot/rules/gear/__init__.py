"""What characters carry and count: items, counters, and weapons that are loaded, drawn or used up."""
