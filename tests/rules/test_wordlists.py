import math
import random
import re

from bot.rules.killswitch import wordlists


def test_there_are_over_a_million_different_phrases():
    words = [word for words in wordlists.LISTS for word in words]
    assert len(set(words)) == len(words)
    assert math.prod(map(len, wordlists.LISTS)) > 1_000_000


def test_every_word_is_easy_to_type():
    assert all(re.fullmatch("[a-z]{3,9}", word) for words in wordlists.LISTS for word in words)


def test_a_phrase_is_one_word_from_each_list():
    phrase = wordlists.generate(random.Random(1).choice).split()
    assert all(word in words for word, words in zip(phrase, wordlists.LISTS, strict=True))
