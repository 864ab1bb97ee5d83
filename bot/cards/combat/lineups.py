"""The GM's private cards of prepared encounters: which to start, and how dangerous one is."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from fractions import Fraction
from math import inf

from bot.cards.combat.views.danger import MAX_BODY, MAX_PARTY, DangerView, Entry, Threat, Verdict
from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, Tone, back, lines, primary
from bot.cards.common.choosing import menu_sized
from bot.cards.common.text import escape
from bot.rules.campaign import lineups, skirmish
from bot.rules.engine.play import Play
from bot.rules.model.lineups import LineUp
from bot.rules.model.names import command, counted, listed, shorten

LISTED = 6
NAME_ROOM = 8
ENTRIES_A_PAGE = 3
VERDICTS = {
    Verdict.EASY: ("The party should win with little risk.", Tone.GOOD),
    Verdict.EVEN: ("The party is likely to win, at a cost.", Tone.PLAIN),
    Verdict.DANGEROUS: ("The party may well lose.", Tone.WARNING),
    Verdict.DEADLY: ("The party is likely to lose.", Tone.BAD),
}


class Step(StrEnum):
    """What a press on these cards asks for."""

    LIST = "list"
    SHOW = "show"
    START = "start"
    EMPTY = "empty"
    REMOVE = "remove"

    def id(self, name: str = "", page: int = 0) -> str:
        return Action.PREPARED(self, page, name)


def which(play: Play) -> Card:
    """Ask a GM which encounter to open: one that they prepared, the ready-made one, or an empty one."""
    offered = lineups.on_offer(play)
    own = list(play.table.prepared)
    body = ["### Which encounter?"]
    body += [f"**{escape(name)}**\n-# {escape(_brief(offered[name]))}" for name in own[:LISTED]]
    if own[LISTED:]:
        body.append(f"… and {len(own) - LISTED} more, in the menu.")
    buttons = [Button("Start empty", Step.EMPTY.id())]
    if len(offered) > len(own):
        ready_made = f"{skirmish.STORY} There are {offered[skirmish.NAME][0].count}."
        body.append(f"**{skirmish.NAME}** · ready-made\n-# {ready_made}")
        buttons.insert(0, primary(f"Start {skirmish.NAME}", Step.START.id(skirmish.NAME)))
    body.append(f"\nTo save one of your own, give {command('encounter prepare')} a name and NPCs.")
    menus = [
        # No two menus may share an id, so each gets its own page number. Below 1, they all mean the verdict.
        Select(
            "More of yours" if at else "Look at one of yours",
            Action.PREPARED(Step.SHOW, -at),
            [(n, n) for n in part],
        )
        for at, part in enumerate(menu_sized(own))
    ]
    return Card(lines(*body), Tone.WAITING, [*menus, buttons])


def card(view: DangerView, page: int = 0, page_id: Callable[[str, int], str] = Step.SHOW.id) -> Card:
    """Draw a line-up's verdict and a line for each entry, or from `page` 1 on, the grid of chances."""
    weighed = [entry for entry in view.entries if entry.matches]
    if page > 0 and weighed:
        return _grid(view, weighed, page, page_id)
    buttons = [] if view.fault else [primary("Start it here", Step.START.id(view.name))]
    if weighed:
        buttons.append(Button("Chances", page_id(view.name, 1)))
    lesser = [Button("List", Step.LIST.id())]
    if view.own:
        lesser.append(Button("Remove", Step.REMOVE.id(view.name)))
    entries, *overflow = text.pages(map(_summary, view.entries), 3000, len(view.entries))
    body = lines(
        f"### {escape(view.name)}",
        (f"⚠️ {text.plain(view.fault)}" if view.fault else _verdict(view)) + "\n",
        *entries,
        f"… and {sum(map(len, overflow))} more." if overflow else None,
        *(f"-# {remark}" for remark in _remarks(view) if weighed),
    )
    return Card(body, _tone(view), [buttons, lesser])


def _grid(view: DangerView, weighed: list[Entry], page: int, page_id: Callable[[str, int], str]) -> Card:
    """Draw a page of each party member's chances against each kind of foe. Pages count from 1."""
    pages = text.pages(map(_chances, weighed), 2800, ENTRIES_A_PAGE)
    page = min(page, len(pages))
    turns = [("Previous", page - 1), ("Next", page + 1)]
    paging = [Button(label, page_id(view.name, to)) for label, to in turns if 1 <= to <= len(pages)]
    stress = ", under stress" if view.stressed else ""
    must_move = any(match.deals.moves for entry in weighed for match in entry.matches)
    body = lines(
        f"### {escape(view.name)}: the chances",
        f"-# Each pair is the chance to hit{stress}, and the average attacks to bring the target down.",
        *pages[page - 1],
        "-# † Must move closer first." if must_move else None,
        f"-# Page {page} of {len(pages)}" if paging else None,
    )
    return Card(body, _tone(view), [[*paging, back(page_id(view.name, 0))]])


def _tone(view: DangerView) -> Tone:
    if view.fault:
        return Tone.WARNING
    return VERDICTS[view.verdict][1] if view.verdict else Tone.PLAIN


def _brief(line_up: LineUp) -> str:
    return listed((f"{each.count} × {shorten(each.sheet, 24)}" for each in line_up), most=3)


def _title(entry: Entry) -> str:
    return f"**{entry.placement.count} × {escape(entry.placement.sheet)}**"


def _summary(entry: Entry) -> str:
    """Write a kind of NPC: how it is placed, and for a foe its Body and its weapon."""
    each = entry.placement
    placing = {
        "as a group": each.together,
        "hidden": each.hidden,
        "on the party's side": each.side == "players",
        f"at position {each.position}": each.position != 0,
        f"initiative {each.initiative}": each.initiative is not None,
    }
    title = " · ".join([_title(entry), *(words for words, applies in placing.items() if applies)])
    if not entry.matches:
        return title
    first = min((match.takes for match in entry.matches), key=lambda threat: threat.moves)
    reach = f", after {counted(first.moves, 'move')}" if first.moves else ""
    return lines(title, f"-# Body {entry.body} · {escape(first.weapon)}{reach}")


def _chances(entry: Entry) -> str:
    rows = [
        f"`{_cells(match.deals)}│{_cells(match.takes)}` {escape(_short(match.name))}"
        + ("†" if match.deals.moves else "")
        for match in entry.matches
    ]
    heading = f"`{'hits it':>9}│{'is hit':>9}`"
    return lines(_title(entry), heading, *rows) + "\n"


def _short(name: str) -> str:
    """Shorten a name to fit beside its row on a phone. Keep its first word, and any number at its end."""
    first = name.split()[0]
    last = name.split()[-1]
    if len(name) <= NAME_ROOM or first == name:
        return shorten(name, NAME_ROOM)
    return f"{shorten(first, NAME_ROOM - 3)} {last[-3:]}" if last.isdecimal() else shorten(first, NAME_ROOM)


def _cells(threat: Threat) -> str:
    return f"{_percent(threat.hit):>4}{_number(threat.attacks):>5}"


def _percent(chance: Fraction | None) -> str:
    """Write a chance in four characters. Only a certainty is 0% or 100%."""
    if chance is None:
        return "?"
    whole = round(chance * 100)
    if 0 < chance < 1 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def _number(mean: float | None) -> str:
    if mean is None:
        return "?"
    if mean >= 999.5:
        return "∞" if mean == inf else "999+"
    return f"{mean:.1f}" if mean < 99.95 else f"{mean:.0f}"


def _remarks(view: DangerView) -> Iterator[str]:
    if view.verdict:
        yield "Abilities, Focus, blasts, ammunition and tactics are not counted."
    if view.stand_ins:
        yield "No player's character can fight now, so the ready-made ones stand in."
    if view.left_out:
        yield f"Only the first {MAX_PARTY} of the party are counted."


def _verdict(view: DangerView) -> str:
    if not any(entry.matches for entry in view.entries):
        return "**No verdict.** Nobody in it fights the party."
    if view.rounds is None:
        return (
            f"**No verdict.** The attacks are not worked out for a Body above {MAX_BODY}, "
            "for a roll that would be refused, or where the ruleset does not give its damage."
        )
    if view.verdict is None:
        return "**No verdict.** Neither side's weapons can bring the other down."
    party, foes = (
        "cannot win by weapons" if rounds == inf else f"would need {_number(rounds)} rounds"
        for rounds in view.rounds
    )
    return lines(
        f"**Verdict: {view.verdict}**",
        VERDICTS[view.verdict][0],
        f"-# At full strength it {party}, and its foes {foes}.",
    )
