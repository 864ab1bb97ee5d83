"""Reading from the cards what they say has happened to Body, Mind and Soul."""

import re
from collections import Counter
from typing import NamedTuple

TRACKS = ("Body", "Mind", "Soul")
TRACK = f"({'|'.join(TRACKS)})"
NAME = "«([^»]*)»"  # Names are marked first, so that a new cast needs only one new pattern.


class Claim(NamedTuple):
    name: str
    track: str
    change: int
    cause: str


def told(step, *, withdrawn):
    """List what the cards newly say, once each. If `withdrawn`, what they no longer say is taken back."""
    names = sorted((c.name for c in step.before.characters.values()), key=len, reverse=True)
    name, said, unsaid = f"({'|'.join(map(re.escape, names))})", Counter(), Counter()
    for card in step.cards:
        if not card.text.startswith("📜"):
            now, was = (Counter(_claims(re.sub(name, r"«\1»", words))) for words in (card.text, card.was))
            said |= now - was
            unsaid |= was - now if withdrawn and not card.is_board else Counter()
    hits = {claim[:3] for claim in said if claim.cause.startswith("hit")}
    return [
        *(claim for claim in said.elements() if claim.cause != "damage" or claim[:3] not in hits),
        *(claim._replace(change=-claim.change) for claim in unsaid.elements()),
    ]


def _claims(text):
    roller = target = None
    for line in text.splitlines():
        if found := re.match(rf"\W*(?:Surprise · )?{NAME}(?: attacks {NAME} · | activates | · |: )", line):
            roller, target = found[1], found[2] or target
        if found := re.search(r"Focus: (\d+) Mind spent", line):
            yield Claim(roller, "Mind", -int(found[1]), "spent")
        if found := re.search(rf"(?:, for|^Paid) (\d+) {TRACK}", line):
            yield Claim(roller, found[2], -int(found[1]), "cost")
        if found := re.search(rf"{NAME} moves (\d+) damage to Soul: Body (-?\d+)/", line):
            yield Claim(found[1], "Soul", -int(found[2]), "Fortitude")
            yield Claim(found[1], "Body", int(found[3]), "set")
        elif found := re.search(rf"{NAME} takes (\d+) damage to {TRACK}", line):
            yield Claim(found[1], found[3], -int(found[2]), "damage")
        elif found := re.search(rf"(\d+) damage to {TRACK}", line):
            yield Claim(target, found[2], -int(found[1]), f"hit by {roller}")
        if found := re.search(rf"{NAME} is healed (\d+) {TRACK}", line):
            yield Claim(found[1], found[3], int(found[2]), "healing")
        if found := re.search(rf"{NAME} is healed to full {TRACK}", line):
            yield Claim(found[1], found[2], 0, "is healed in full")
        if found := re.search(rf"{NAME} (is healed in full|rests:)", line):
            yield from (Claim(found[1], track, 0, found[2]) for track in TRACKS)
        for track, sign, amount in re.findall(rf"{TRACK} -?\d+/\d+ \(([+−])(\d+)", line):
            yield Claim(roller, track, int(amount) * (1 if sign == "+" else -1), "rest")
        if found := re.search(rf"{NAME} (loses|gets back) (1 .*)", line):
            for track in re.findall(TRACK, found[3]):
                yield Claim(found[1], track, -1 if found[2] == "loses" else 1, "stakes")
        if found := re.search(rf"{NAME} wins, and gains 1 Mind", line):
            yield Claim(found[1], "Mind", 1, "stakes")
