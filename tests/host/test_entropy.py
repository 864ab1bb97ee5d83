import os
from collections import Counter
from random import Random

from bot.runtime.entropy import SystemDice


def test_every_face_comes_up_about_as_often_and_no_other(monkeypatch):
    monkeypatch.setattr(os, "urandom", Random(1).randbytes)
    dice = SystemDice()
    faces = Counter(dice.randint(1, 12) for _ in range(24_000))
    assert set(faces) == set(range(1, 13))
    assert all(1800 < count < 2200 for count in faces.values())


def test_no_word_is_used_twice_and_a_wide_number_is_whole():
    dice = SystemDice()
    assert len({dice.getrandbits(64) for _ in range(2000)}) == 2000
    assert max(dice.getrandbits(100) for _ in range(50)).bit_length() > 64
