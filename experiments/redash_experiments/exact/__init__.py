"""Exact answers, found by running every roll of the dice through the rules."""

MAX_STATES = 2_000_000  # about 3 minutes and 3 GB
