"""Whether a party's channel and DMs show what is stored."""

import asyncio
import re
from collections import Counter

import sqlalchemy as sa

from bot.cards import redraws
from bot.rules.model.viewer import Viewer
from bot.store import schema

REPEAT = "may be a repeat"
BOUND = 60
"""Seconds before a test gives up. How long it really takes is for the benchmark."""


async def mismatches(store, party):
    """List the ways in which what a party sees differs from its table and its log."""
    table = await party.table(store)
    page = await store.log(party.channel, Viewer(gm=True), size=None)
    log = [note.text for each in page.entries for note in each.entry.notes]
    showing = party.discord.channels.showing(party.channel)
    return [
        *_live_cards(party, table),
        *_rolls(showing, log),
        *_calls(showing, log, party.gm.user),
        *_phrases(party, table),
    ]


async def matched(store, parties):
    """Wait until every channel matches, and fail with the differences if one does not."""
    deadline = asyncio.get_running_loop().time() + BOUND
    while wrong := [f"{p.channel}: {each}" for p in parties for each in await mismatches(store, p)]:
        assert asyncio.get_running_loop().time() < deadline, "\n".join(wrong)
        await asyncio.sleep(0.1)


async def settled(store, parties):
    """Wait until the channels match, with nothing in the outbox or on its way that could be a repeat."""
    unsent = sa.select(sa.func.count()).select_from(schema.outbox)
    conditions = parties[0].discord.conditions
    deadline = asyncio.get_running_loop().time() + BOUND
    while (count := await store.database.read(sa.Connection.scalar, unsent)) or conditions.in_flight:
        assert asyncio.get_running_loop().time() < deadline, f"{count} card(s) are still in the outbox"
        await asyncio.sleep(0.1)
    await matched(store, parties)


def _live_cards(party, table):
    """Each turn, open ask and scene has one live card, drawn as it stands, and nothing else has one."""
    wanted = {f"finish:{p.id}": p.id for p in table.phrases.values() if p.said_in}
    wanted |= {f"roll:{key}:0": key for key, check in table.checks.items() if not check.over}
    for fight in table.encounters.values():
        if fight.turn:
            wanted[f"end_turn:{fight.id}:{fight.turn.id}"] = fight.turn.id
        else:
            wanted[f"{'join' if fight.round else 'begin'}:{fight.id}"] = fight.id
    for button, key in wanted.items():
        cards = party.cards(button)
        if len(cards) != 1:
            yield f"{len(cards)} cards have {button}"
        elif stale := [
            line
            for line in redraws.live(table, key).body.splitlines()
            if _bare(line.lstrip("-# ")) not in _bare(cards[0].text)
        ]:
            yield f"the card with {button} lacks {stale}: {cards[0].text!r}"
    for card in party.cards(("finish:", "roll:", "end_turn:", "begin:", "join:")):
        if not wanted.keys() & set(card.buttons.values()):
            yield f"a card is still live: {card.text!r}"


def _bare(text):
    """An embed leaves its mentions to the text above it."""
    return re.sub(r" <@\d+>", "", text)


def _rolls(showing, log):
    """Each roll is shown, and no two copies both pass for the first. Two attacks may roll the same."""
    found = (re.search(r"🎲 \d+ [^;=]*(?= = \d)|(?<=3d6 · )throw\d+", line) for line in log)
    for roll, times in Counter(each[0] for each in found if each).items():
        # An ask's row has its total apart from its terms.
        copies = [card for card in showing if re.search(rf"{re.escape(roll)}\b(?! [-+−] )", card.text)]
        if len(copies) < times:
            yield f"never shown: {roll}"
        elif sum(REPEAT not in card.text for card in copies) > times:
            yield f"shown twice, with no word of it: {roll}"


def _calls(showing, log, gm):
    """Each scene, open or over, has pinged the GM."""
    said = Counter(name for line in log for name in re.findall(r"💀 (.+) says the Kill Switch", line))
    for name, times in said.items():
        if sum(gm in card.pinged and f"{name} has said" in card.text for card in showing) < times:
            yield f"the GM was not called for {name}"


def _phrases(party, table):
    for player, phrase in table.phrases.items():
        if not any(phrase.text in card.text for card in party.discord.channels.showing(player)):
            yield f"{player} was not sent their phrase"
