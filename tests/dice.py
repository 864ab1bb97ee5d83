import random


class Loaded:
    """Dice that show the queued faces, then seeded ones."""

    def __init__(self, seed=1):
        self.queue = []
        self.rolled = []
        self._rest = random.Random(seed)

    def load(self, *faces):
        assert not self.queue, f"dice left over: {self.queue}"
        self.queue = list(faces)

    def randint(self, low, high):
        face = self.queue.pop(0) if self.queue else self._rest.randint(low, high)
        assert low <= face <= high, f"a {face} was queued for a d{high}"
        self.rolled.append((high, face))
        return face
