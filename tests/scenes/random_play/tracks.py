"""Body, Mind and Soul change just as the cards say."""

import re

from bot.ui.actions import Action
from tests.scenes.random_play.claims import TRACK, TRACKS, Claim, told

REWRITES = {
    *("character edit", "character import", "table import", "undo"),
    *(Action.EDIT_SHEET, Action.MERGE, Action.REPLACE, Action.IMPORT, Action.UNDO),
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
        _judge_boards(step.after, screen)
        if not step.before or step.what in REWRITES:
            return
        claims = [] if step.what in RETELLINGS else told(step, withdrawn=step.what in ("focus", Action.FOCUS))
        claims += _ticks(step)
        for key in step.before.characters.keys() & now.keys():
            for track in TRACKS:
                self._judge_track(step, step.before.characters[key], now[key], track, claims)

    def _judge_track(self, step, old, new, track, claims):
        own = [claim for claim in claims if (claim.name, claim.track) == (old.name, track)]
        was, now, most = old.track(track), new.track(track), new.maximum(track)
        if (old.maximum(track), old.death_at(track)) != (most, new.death_at(track)):
            assert (old.sheet, old.effects) != (new.sheet, new.effects), (
                f"{old.name}'s highest {track} changed"
            )
            assert own or old.wounds.get(track) == new.wounds.get(track), "a new maximum changed a wound"
            return
        said, causes = was + sum(claim.change for claim in own), {claim.cause: claim.change for claim in own}
        if "is healed in full" in causes:
            said = max(was, most)
        if "rests:" in causes:  # The table is not told an NPC's numbers.
            said = max(min(was, most), min(now, most)) if now != was else was
        if old.npc and "healing" in causes:
            said = min(said, max(was, most))
        said = causes.get("set", said)
        if now == (max(0, said) if old.npc else said):
            return
        if not own and (old.dying is None) != (new.dying is None) and max(was, now) == 0:
            return  # Death, or the house rule, shows or hides how far below 0 it is.
        if old.npc and _paid(step, old, track, said - now):
            return
        if track == "Mind" and _in_contest(step.before, old):
            if now < said and _in_contest(step.after, old):
                self._set_aside.add((old.id, said - now))
                return
            if (old.id, now - said) in self._set_aside:
                return
        raise AssertionError(f"{old.name}'s {track} went from {was} to {now}, and the cards said {own}")


def _ticks(step):
    """List what befell hidden NPCs on a player's move, which waits for the GM."""
    waiting = step.after.lapses[len(step.before.lapses) :]
    names = {key: who.name for key, who in step.after.characters.items()}
    return [Claim(names[w.character], w.tick.track, -w.tick.amount, "tick") for w in waiting if w.tick]


def _paid(step, npc, track, amount):
    """Tell whether an amount is the cost of an ability on the cards. An NPC's costs are not shown."""
    used = (a for a in npc.sheet.abilities if any(a.name in card.text for card in step.cards))
    return any((cost.what, cost.amount) == (track, amount) for ability in used for cost in ability.costs)


def _in_contest(table, character):
    contests = (check for check in table.checks.values() if check.purpose == "contest" and not check.over)
    return any(seat.who.character == character.id for check in contests for seat in check.seats)


def _judge_boards(table, screen):
    by_name = {character.name: character for character in table.characters.values()}
    for channel in table.encounters:
        rows = re.sub("“.*?”", "", screen.board(channel).text).replace("\n↳ ", " · ")
        for name, facts in re.findall(r"^`..` (?:▶️ |✓ )?(.+?) · (.*)", rows, re.M):
            for track, value, most in re.findall(rf"{TRACK} (-?\d+)/(\d+)", facts):
                true = by_name[name].track(track), by_name[name].maximum(track)
                assert (int(value), int(most)) == true, f"the turn card gives {name} {facts}, not {true}"
