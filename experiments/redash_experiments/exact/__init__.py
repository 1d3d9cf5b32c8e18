"""Exact answers, found by running every roll of the dice through the rules."""

from redash_env.errors import RedashError

MAX_STATES = 2_000_000  # about 3 minutes and 3 GB


class UnsolvableError(RedashError):
    """The scenario is valid, but it has no exact answer here."""
