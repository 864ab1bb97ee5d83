"""The bot's own dice."""

import os
import random
from array import array


class SystemDice(random.SystemRandom):
    """The operating system's randomness, fetched for many dice at a time: one roll can have 10,000."""

    def __init__(self) -> None:
        super().__init__()
        self._words = array("Q")

    def getrandbits(self, k: int, /) -> int:
        """Give `k` random bits, from a word that is used for nothing else."""
        if k > 64:
            return super().getrandbits(k)
        while True:
            try:  # Another thread may take the last word at any moment.
                return self._words.pop() >> (64 - k)
            except IndexError:
                self._words.frombytes(os.urandom(4096))
