"""Percentile checks, with stress and a Focus each session."""
