"""Body, Mind and Soul change just as the cards say."""

import re
from collections import Counter
from itertools import chain, product

from bot.cards.common.actions import Action
from tests.scenes.random_play.claims import TRACK, TRACKS, Claim, once_each, told

REWRITES = {
    *("character edit", "character import", "table import", "undo"),
    *(Action.EDIT_SHEET, Action.MERGE, Action.MERGE_FILE, Action.REPLACE, Action.IMPORT),
    *(Action.UNDO, Action.GM_UNDO),
}
RETELLINGS = {"log", "reveal", Action.LOG, Action.REVEAL, Action.PEEK}


class Ledger:
    def __init__(self):
        # A contest's roll is paid for at once, and shown when both sides are in.
        self._set_aside = set()

    def judge(self, step, screen):
        for card in step.cards:
            assert not re.search(r"[-−]\d+ Mind left", card.text), f"below 0 on {card}"
        if not step.after:
            return
        now = step.after.characters
        for who in now.values():
            mortal = step.after.house.dying and not who.npc
            assert mortal or all(who.track(track) >= 0 for track in TRACKS), f"{who.name} is below 0"
        _judge_turn_cards(step.after, screen)
        if not step.before or step.what in REWRITES:
            return
        withdrawn = step.what in ("focus", Action.FOCUS)
        said = (Counter(), Counter()) if step.what in RETELLINGS else told(step, screen, withdrawn=withdrawn)
        cast = sorted(step.before.characters.values(), key=lambda who: who.hidden)
        changed = {who.name for who in cast if who != now.get(who.id)}
        named = {claim.name for claim in chain(*said, *(_ticks(step, who) for who in cast if who.hidden))}
        for name, track in product(sorted(changed | named - {None}), TRACKS):
            bearers = [who for who in cast if who.name == name]
            public, private = (Counter(c for c in each.elements() if c[:2] == (name, track)) for each in said)
            faults = [self._fault(step, bearers, track, way) for way in _readings(bearers, public, private)]
            assert not all(faults), faults[0]
            if track == "Mind" and not public and _in_contest(step.after, bearers[0]):
                # Only a GM has read what this roll cost. The table reads it when both sides are in.
                self._set_aside |= {(bearers[0].id, -c.change) for c in private if c.cause == "spent"}

    def _fault(self, step, bearers, track, shares):
        """Say where those of one name differ from their shares of what was said, if anywhere."""
        for old, share in zip(bearers, shares, strict=True):
            own = once_each(share) + [tick for tick in _ticks(step, old) if tick.track == track]
            new = step.after.characters.get(old.id)
            if new and not self._agrees(step, old, new, track, own):
                was = old.track(track)
                now = new.track(track)
                return f"{old.name}'s {track} went from {was} to {now}, and the cards said {own}"
        return None

    def _agrees(self, step, old, new, track, own):
        was = old.track(track)
        now = new.track(track)
        most = new.maximum(track)
        if (old.maximum(track), old.death_at(track)) != (most, new.death_at(track)):
            assert (old.sheet, old.effects) != (new.sheet, new.effects), (
                f"{old.name}'s highest {track} changed"
            )
            # Wounds that a lower maximum has no room for are set aside, and come back as it rises.
            held = (min(1, was), new.death_at(track))
            if _wounds_aside(new, track) > _wounds_aside(old, track) and not own and now not in held:
                return False
            return bool(own) or _all_wounds(old, track) == _all_wounds(new, track)
        said = was + sum(claim.change for claim in own)
        causes = {claim.cause: claim.change for claim in own}
        if "is healed in full" in causes:
            said = max(was, most)
        if "rests:" in causes:  # The table is not told an NPC's numbers.
            said = max(min(was, most), min(now, most)) if now != was else was
        if old.npc and "healing" in causes:
            said = min(said, max(was, most))
        said = causes.get("set", said)
        if now == (max(0, said) if old.npc else said):
            return True
        if not own and (old.dying is None) != (new.dying is None) and max(was, now) == 0:
            return True  # Death, or the house rule, shows or hides how far below 0 it is.
        if old.npc and _paid(step, old, track, said - now):
            return True
        if track == "Mind" and _in_contest(step.before, old):
            if now < said and _in_contest(step.after, old):
                self._set_aside.add((old.id, said - now))
                return True
            if now == 0 and not _in_contest(step.after, old):
                return True  # Spending the last Mind ends the contest, and its roll is dropped unseen.
            if (old.id, now - said) in self._set_aside:
                return True
        return False


def _wounds_aside(who, track):
    return who.set_aside[track].wounds if track in who.set_aside else 0


def _all_wounds(who, track):
    return who.wounds.get(track, 0) + _wounds_aside(who, track)


def _readings(bearers, public, private):
    """Give each way to share out what was said of a name, which a hidden NPC may bear too.

    A public card means the one in sight. A private one may mean either.
    """
    if len(bearers) == 1:
        yield [public | private]
        return
    for counts in product(*(range(count + 1) for count in private.values())):
        unseen = Counter(dict(zip(private, counts, strict=True)))
        yield [public | (private - unseen), +unseen]


def _ticks(step, who):
    """List what befell a hidden NPC on a player's move, which waits for the GM."""
    waiting = (Counter(step.after.lapses) - Counter(step.before.lapses)).elements()
    ticks = (lapse.tick for lapse in waiting if lapse.tick and lapse.character == who.id)
    return [Claim(who.name, tick.track, -tick.amount, "tick") for tick in ticks]


def _paid(step, npc, track, amount):
    """Tell whether an amount is the cost of an ability on the cards. An NPC's costs are not shown."""
    used = (a for a in npc.sheet.abilities if any(a.name in card.text for card in step.cards))
    return any((cost.what, cost.amount) == (track, amount) for ability in used for cost in ability.costs)


def _in_contest(table, character):
    contests = (check for check in table.checks.values() if check.purpose == "contest" and not check.over)
    return any(seat.who.character == character.id for check in contests for seat in check.seats)


def _judge_turn_cards(table, screen):
    by_name = {character.name: character for character in table.characters.values() if not character.hidden}
    for channel in table.encounters:
        rows = re.sub("“.*?”", "", screen.turn_card(channel).text)
        rows = re.sub("\n↳ |\n(?=[▰▱])", " · ", rows)
        for name, bar, rest in re.findall(r"^(?:▶️ |✓ )?(.+?) · [▰▱]{5} (\S+)(.*)", rows, re.M):
            facts = f"Body {bar}{rest}"
            for track, value, most in re.findall(rf"(?:^|, | · ){TRACK} (-?\d+)/(\d+)", facts):
                true = by_name[name].track(track), by_name[name].maximum(track)
                assert (int(value), int(most)) == true, f"the turn card gives {name} {facts}, not {true}"
