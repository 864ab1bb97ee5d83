"""The cards of checks, contests, free dice and odds."""
