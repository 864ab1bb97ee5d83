"""Seeded random play through the real client, judged after every step."""
