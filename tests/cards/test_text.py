"""Cutting text to Discord's limits."""

import pytest

from bot.cards.common.text import clip, size


@pytest.mark.parametrize("character", ["a", "é", "語", "🎲"])
@pytest.mark.parametrize("length", [0, 39, 40, 41, 80, 81, 500])
def test_text_is_cut_only_when_it_does_not_fit(character, length):
    text = character * length
    cut = clip(text, 80)
    assert size(cut) <= 80
    assert (cut == text) == (size(text) <= 80)
    assert cut.endswith("…") == (size(text) > 80)
