"""The pages of `/help`."""

import pytest

from bot.cards.table.help import TITLES
from tests.scenes.legibility import hard_words


async def test_help_follows_the_house_rules_for_dying_and_contests(either):
    async def pages():
        return "\n".join([(await either.vex("help", topic=topic)).own for topic in ("wounds", "contests")])

    await either.gm("table settings", contests="tug")
    usual = await pages()
    await either.gm("table settings", dying=True, contests="race")
    changed = await pages()
    assert "is down" in usual
    assert "your lead" in usual
    assert "death's door" not in usual
    assert "only if you agree" in changed
    assert "your count" in changed
    assert "is down" not in changed
    assert {"d100": "difficulty 50", "d12": "difficulty 8"}[either.ruleset] in usual


async def test_every_help_page_uses_the_tables_rules(either):
    await either.gm("table settings", combat_base=35, stances_until="next_turn")
    pages = {topic: (await either.vex("help", topic=topic)).own for topic in TITLES}
    assert "until your next turn" in pages["attacks"]
    assert {"d100": "35 + the target's defense", "d12": "difficulty is the target's defense"}[
        either.ruleset
    ] in pages["attacks"]
    assert "/help topic:privacy" in pages["players"]
    assert "/forget" in (await either.gm.pick(await either.gm("help"), "Privacy")).own
    assert "For players" in (await either.vex.dm("help")).own


@pytest.mark.parametrize("scene", [{"privacy_url": "https://example.com/privacy"}], indirect=True)
async def test_help_links_to_the_hosts_privacy_policy(empty):
    assert "[Privacy policy](<https://example.com/privacy>)" in (await empty.vex("help")).own


async def test_the_games_own_terms_are_on_one_page_and_on_no_other(either):
    pages = {topic: (await either.vex("help", topic=topic)).own for topic in TITLES}
    terms = pages.pop("terms")
    assert all(term in terms for term in ("ADR", "Success Number", "PD", "Primary", "Secondary", "WLL"))
    assert not hard_words("\n".join(pages.values()))
