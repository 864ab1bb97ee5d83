"""Reading from the cards what they say has happened to Body, Mind and Soul."""

import re
from collections import Counter
from typing import NamedTuple

from bot.cards.common.actions import Action

TRACKS = ("Body", "Mind", "Soul")
TRACK = f"({'|'.join(TRACKS)})"
NAME = "«([^»]*)»"  # Names are marked first, so that a new cast needs only one new pattern.
ROLLER = rf"\W*(?:Surprise · )?{NAME}(?: attacks {NAME}| activates | · |: )"
GROUP_ROLL = r"\S+ \d+ (?:hits?|success|successes) of \d+\n"


class Claim(NamedTuple):
    name: str
    track: str
    change: int
    cause: str


def told(step, screen, *, withdrawn):
    """Count what the public cards newly say, and the private ones. Two cards may tell of one thing.

    If `withdrawn`, what they no longer say is taken back.
    """
    names = sorted((c.name for c in step.before.characters.values()), key=len, reverse=True)
    name = f"({'|'.join(map(re.escape, names))})"
    public = Counter()
    private = Counter()
    group_roll = any(re.match(GROUP_ROLL, card.text) for card in step.cards)
    for card in step.cards:
        # The receipt that replaces a question or a menu repeats the first of a group roll's attacks.
        repeats = group_roll and card.reader and card.text.startswith("✓ ")
        if not (card.text.startswith("📜") or repeats):
            texts = card.text, card.was or "", _told_in_public(card, step, screen) or ""
            now, was, in_public = (Counter(_claims(re.sub(name, r"«\1»", words), card)) for words in texts)
            was |= in_public
            said = private if card.reader else public
            said |= now - was
            if withdrawn and not card.is_turn_card:
                said |= Counter(c._replace(change=-c.change) for c in (was - now).elements())
    return public, private


def once_each(claims):
    """List what was said of one track, without the notes that repeat a hidden attacker's card."""
    hits = {claim.change for claim in claims if claim.cause.startswith("hit")}
    rolled = [claim for claim in claims.elements() if claim.cause != "damage"]
    notes = [claim for claim in claims.elements() if claim.cause == "damage" and claim.change not in hits]
    totals = {claim.change for claim in claims if claim.cause == "hidden group roll"}
    return rolled if sum(note.change for note in notes) in totals else rolled + notes


def _told_in_public(card, step, screen):
    """Give what a secret check's own card said before this step, if this is a GM's view of it."""
    reveals = card.having(Action.REVEAL)
    for other in screen.live() if card.reader and reveals else ():
        if not other.reader and other.having(Action.REVEAL) == reveals:
            return other.was if other in step.cards else other.text
    return ""


def _with_its_track(line):
    """Name the track beside the amount, in a sentence that leaves it to the numbers that follow."""
    line = re.sub(rf"(takes \d+ damage)(?=(?:, all that was left)?: «?{TRACK})", r"\1 to \2", line)
    return re.sub(rf"is healed by (\d+)(?=: «?{TRACK})", r"regains \1 \2", line)


def _roller_first(lines):
    """Move a roll's outcome, which heads its card, below the line that says who rolled and at whom."""
    if len(lines) > 1 and not re.search(NAME, lines[0]) and re.match(ROLLER, lines[1]):
        return [lines[1], lines[0], *lines[2:]]
    return lines


def _claims(text, card):
    """Read one card. A character may be called `Body 3/9`, so a track's numbers may be marked as a name."""
    roller = target = None
    group_roll = "hidden group roll" if card.reader else "group roll"
    taking = group_roll if re.match(GROUP_ROLL, text) else "damage"
    for line in map(_with_its_track, _roller_first(text.splitlines())):
        if found := re.search(rf"brings {NAME} down(?:, with no {TRACK})?", line):
            yield Claim(found[1], found[2] or "Body", 0, "set")
        is_about_the_target = line.startswith(f"«{target}»: ")
        if not is_about_the_target and (found := re.match(ROLLER, line)):
            roller = found[1]
            target = found[2] or target
        elif re.search(r" ×\d+ activates ", line):
            roller = None  # A group's line does not say which members paid.
        if found := re.search(r"(\d+) Mind spent", line):
            yield Claim(roller, "Mind", -int(found[1]), "spent")
        if found := re.search(rf"(?:, for|^Paid) (\d+) {TRACK}", line):
            yield Claim(roller, found[2], -int(found[1]), "cost")
        if found := re.search(rf"{NAME} moves (\d+) damage to Soul: «?Body (-?\d+)/", line):
            yield Claim(found[1], "Soul", -int(found[2]), "Fortitude")
            yield Claim(found[1], "Body", int(found[3]), "set")
        elif found := re.match(rf"([^«]+): {NAME} takes (\d+) damage to {TRACK}", line):
            yield Claim(found[2], found[4], -int(found[3]), f"tick of {found[1]}")
        elif taken := re.findall(rf"{NAME} takes (\d+) damage to {TRACK}", line):
            yield from (Claim(name, track, -int(amount), taking) for name, amount, track in taken)
        elif found := re.search(rf"(\d+) damage to {TRACK}", line):
            yield Claim(target, found[2], -int(found[1]), f"hit by {roller}")
        for name, amount, track in re.findall(rf"{NAME} regains (\d+) {TRACK}", line):
            yield Claim(name, track, int(amount), "healing")
        if found := re.search(rf"{NAME} is healed to full {TRACK}", line):
            yield Claim(found[1], found[2], 0, "is healed in full")
        if found := re.search(rf"{NAME} (is healed in full|rests:)", line):
            yield from (Claim(found[1], track, 0, found[2]) for track in TRACKS)
        for track, sign, amount in re.findall(rf"{TRACK} -?\d+/\d+»? \(([+−])(\d+)", line):
            yield Claim(roller, track, int(amount) * (1 if sign == "+" else -1), "rest")
        if found := re.search(rf"{NAME} (loses|gets back) (1 .*)", line):
            for track in re.findall(TRACK, found[3]):
                yield Claim(found[1], track, -1 if found[2] == "loses" else 1, "stakes")
        if found := re.search(rf"{NAME} wins, and gains 1 Mind", line):
            yield Claim(found[1], "Mind", 1, "stakes")
