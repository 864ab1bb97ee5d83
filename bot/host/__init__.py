"""Running the bot: the process, its logs and health, housekeeping, and the host's own commands."""
