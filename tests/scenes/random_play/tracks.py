"""Body, Mind and Soul change just as the cards say."""

import re
from collections import Counter
from typing import NamedTuple

from bot.ui.actions import Action

TRACKS = ("Body", "Mind", "Soul")
TRACK = f"({'|'.join(TRACKS)})"
REWRITES = {
    *("character edit", "character import", "table import", "undo"),
    *(Action.EDIT_SHEET, Action.MERGE, Action.REPLACE, Action.IMPORT, Action.UNDO),
}
RETELLINGS = {"log", "reveal", Action.LOG, Action.REVEAL, Action.PEEK}


class Claim(NamedTuple):
    name: str
    track: str
    change: int
    cause: str


class Ledger:
    def __init__(self):
        # A contest's roll is paid for at once, and shown when both sides are in.
        self._set_aside = set()

    def judge(self, step, screen):
        for card in step.cards:
            assert not re.search(rf"{TRACK} [-−]\d+/|[-−]\d+ Mind left", card.text), f"below 0 on {card}"
        if not step.after:
            return
        now = step.after.characters
        assert all(c.track(track) >= 0 for c in now.values() for track in TRACKS), "a track is below 0"
        _judge_boards(step.after, screen)
        if not step.before or step.what in REWRITES:
            return
        claims = [] if step.what in RETELLINGS else _told(step)
        for key in step.before.characters.keys() & now.keys():
            for track in TRACKS:
                self._judge_track(step, step.before.characters[key], now[key], track, claims)

    def _judge_track(self, step, old, new, track, claims):
        assert old.maximum(track) == new.maximum(track), f"{old.name}'s highest {track} changed"
        own = [claim for claim in claims if (claim.name, claim.track) == (old.name, track)]
        was, now = old.track(track), new.track(track)
        told = was + sum(claim.change for claim in own)
        if now == (max(0, told) if old.player is None else told):
            return
        if track == "Mind" and _in_contest(step.before, old):
            if now < told and _in_contest(step.after, old):
                self._set_aside.add((old.id, told - now))
                return
            if (old.id, now - told) in self._set_aside:
                return
        raise AssertionError(f"{old.name}'s {track} went from {was} to {now}, and the cards said {own}")


def _in_contest(table, character):
    contests = (check for check in table.checks.values() if check.purpose == "contest" and not check.over)
    return any(seat.who.character == character.id for check in contests for seat in check.seats)


def _judge_boards(table, screen):
    by_name = {character.name: character for character in table.characters.values()}
    for channel in table.encounters:
        for name, facts in re.findall(r"^`..` (?:▶️ |✓ )?(.+?) · (.*)", screen.board(channel).text, re.M):
            for track, value, most in re.findall(rf"{TRACK} (\d+)/(\d+)", facts):
                true = by_name[name].track(track), by_name[name].maximum(track)
                assert (int(value), int(most)) == true, f"the turn card gives {name} {facts}, not {true}"


def _told(step):
    """List what the step's cards newly say. What several of them say counts once."""
    names = sorted((c.name for c in step.before.characters.values()), key=len, reverse=True)
    name, told = f"({'|'.join(map(re.escape, names))})", Counter()
    for card in step.cards:
        if not card.text.startswith("📜"):
            told |= Counter(_claims(card.text, name)) - Counter(_claims(card.was, name))
    hits = {claim[:3] for claim in told if claim.cause.startswith("hit")}
    return [claim for claim in told.elements() if claim.cause != "damage" or claim[:3] not in hits]


def _claims(text, name):
    roller = target = None
    for line in text.splitlines():
        if found := re.match(rf"\W*(?:Surprise · )?{name}(?: attacks {name} · | · |: )", line):
            roller, target = found[1], found[2] or target
        if found := re.search(r"Focus: (\d+) Mind spent", line):
            yield Claim(roller, "Mind", -int(found[1]), "spent")
        if found := re.search(rf"{name} takes (\d+) damage to {TRACK}", line):
            yield Claim(found[1], found[3], -int(found[2]), "damage")
        elif found := re.search(rf"(\d+) damage to {TRACK}", line):
            yield Claim(target, found[2], -int(found[1]), f"hit by {roller}")
        if found := re.search(rf"{name} is healed (\d+) {TRACK}", line):
            yield Claim(found[1], found[3], int(found[2]), "healing")
        if found := re.search(rf"{name} (loses|gets back) (1 .*)", line):
            for track in re.findall(TRACK, found[3]):
                yield Claim(found[1], track, -1 if found[2] == "loses" else 1, "stakes")
        if found := re.search(rf"{name} wins, and gains 1 Mind", line):
            yield Claim(found[1], "Mind", 1, "stakes")
