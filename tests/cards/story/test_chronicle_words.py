"""The chronicle's words for a great roll."""

from bot.cards.story.chronicle import roll_words
from bot.rules.model.story import GreatRoll, Named

VEX = Named("Vex", 1)


def test_a_stat_has_its_full_name():
    assert roll_words(GreatRoll(VEX, "AGI", (3, 12))) == "Vex rolled 12, 3 for Agility"


def test_a_pool_that_is_cut_short_says_so():
    assert roll_words(GreatRoll(VEX, "Stealth", (9,) * 13)).endswith("9, 9… for Stealth")
