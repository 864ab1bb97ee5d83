"""What one roll may ask for, so that it is quick and its answer fits a message."""

MAX_LENGTH = 300
MAX_NESTING = 10
MAX_RESULTS = 20
MAX_INLINE = 10
MAX_DICE = 10_000
MAX_EXPLODING = 500  # With those that are rerolled, and pools.
MAX_EXTRA_DICE = 1_000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**12

MAX_EXPRESSION = 400
MAX_LINES = 1_500
