"""The answer to a file of many characters."""

from collections.abc import Sequence

from bot.cards.characters.readymade import POST
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Tone, lines
from bot.cards.common.choosing import name_clash
from bot.cards.common.text import clip, escape, plain, size
from bot.rules.campaign.casts import Cast, Offered, question
from bot.rules.model.facts.characters import SheetsSaved
from bot.rules.model.names import command, counted, listed

_ROOM = 550  # For each list.


def imported(cast: Cast, saved: SheetsSaved, waiting: Sequence[str] = (), *, has_pages: bool = False) -> Card:
    """Report what an import saved, left out, or is `waiting` to ask about. Long lists go in a file."""
    lists = {
        f"Saved {counted(len(saved.npcs), 'NPC sheet')}": saved.npcs,
        f"Saved {counted(len(saved.pregens), 'pregen')}": saved.pregens,
        "Waiting for your answer": waiting,
        "Left out": cast.left_out,
        "Not read whole, so check": tuple(cast.unread),
    }
    whole = [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]
    remarked = [each for each in (*cast.npcs, *cast.pregens) if each.remarks]
    unread = (lines(f"\n{name}, to check", *faults) for name, faults in cast.unread.items())
    report = [*whole, *cast.remarks, *unread, *(lines(f"\n{each.name}", *each.remarks) for each in remarked)]
    footnotes = lines(*(f"-# ℹ️ {plain(remark)}" for remark in cast.remarks))
    is_cut = size(footnotes) > _ROOM or any(size(escape(line)) > _ROOM for line in whole)
    attached = bool(remarked or cast.unread) or is_cut
    undone = "the sheets" if has_pages else "it all"
    body = lines(
        *(f"**{title}**\n{_fitted(names)}" for title, names in lists.items() if names),
        "-# Lines that I could not read are notes on those sheets." if cast.unread else None,
        clip(footnotes, _ROOM),
        f"\nPlayers see nothing of the NPCs. Bring one in with {command('npc add')}." if saved.npcs else None,
        f"The pregens now lead {command('character ready')}." if saved.pregens else None,
        "-# The file says what was assumed, left out or not read on each sheet." if attached else None,
        f"-# {command('undo')} takes {undone} back." if saved.npcs or saved.pregens else None,
    )
    file = ("import.txt", f"{lines(*report)}\n".encode()) if attached else None
    return Card(body, Tone.GOOD, [[POST]] if saved.pregens else [], file=file)


def replace_or_keep_both(offered: Offered) -> Card:
    """Ask what to do with the imported sheets whose names are already taken."""
    return name_clash(question(offered.waiting), Action.SAVE_SHEETS, offered.token)


def _fitted(names: Sequence[str]) -> str:
    """List as many of the names as there is room for."""
    texts = (escape(listed(names, most=most)) for most in range(min(len(names), 60), 1, -1))
    return next((text for text in texts if size(text) <= _ROOM), clip(escape(listed(names, most=2)), _ROOM))
