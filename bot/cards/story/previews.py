"""Choosing what to show of a page, and to whom, before anyone sees it."""

from collections.abc import Sequence

from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, Select, Tone, back, lines, primary
from bot.cards.common.choosing import MENUS_ON_A_PAGE, long_menu, menu_sized
from bot.cards.common.text import escape, plain
from bot.cards.story.handouts import heading, markdown
from bot.rules.engine.play import Play
from bot.rules.model.names import listed, mention
from bot.rules.model.story import Page
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId
from bot.rules.story import prose, readers, showing


def audience_code(table: Table, users: Sequence[UserId] | None) -> str:
    """Write some players briefly enough for an id: a checksum of who is seated, and a bit for each."""
    if users is None:
        return ""
    seated = sorted(table.seated())
    bits = sum(1 << seated.index(user) for user in users)
    return f"{key(str(seated))}{bits:x}"


def audience(table: Table, code: str) -> list[UserId] | None:
    """Read what `audience_code` wrote. None is everyone."""
    if not code:
        return None
    seated = sorted(table.seated())
    checksum = key(str(seated))
    if not code.startswith(checksum):
        raise RuleError("The players have changed since you chose, so nothing was shown. Choose again.")
    bits = int(code.removeprefix(checksum), 16)
    return [user for at, user in enumerate(seated) if bits >> at & 1]


def part_code(page: Page, label: str | None) -> str:
    """Give a checksum of a passage or a whole page, so that a button shows only what its preview did."""
    return _passage_code(prose.Passage(label or "", showing.chosen_text(page, label)))


def part_label(page: Page, code: str) -> str | None:
    """Find the passage with a `part_code`. None is the whole page."""
    if code == part_code(page, None):
        return None
    for passage in prose.passages(page.text):
        if code == _passage_code(passage):
            return passage.label
    raise RuleError("The page has changed since that preview, so nothing was shown. Tap Back to see it anew.")


def _passage_code(passage: prose.Passage) -> str:
    return key(f"{passage.label} {passage.text}")


def which_part(play: Play, page: Page, to: str, at: int = 0) -> Card:
    """Ask which passage to show, or preview the whole of a page that has none."""
    passages = prose.passages(page.text)
    if not passages:
        return preview(play, page, to, None)
    options = [(passage.label, _passage_code(passage)) for passage in passages]
    pick = Action.JOURNAL_PREVIEW(page.id, to)
    menus = long_menu("Pick a part…", pick, options, Action.JOURNAL_PARTS(page.id, to), at)
    whole = Button("The whole page", f"{pick}:{part_code(page, None)}")
    body = lines(
        f"### Show which part of {escape(page.title)}?", "-# You see it first, and nobody else does."
    )
    return Card(body, Tone.WAITING, [*menus, [whole, back(Action.JOURNAL_PAGE(page.id, 0))]])


def preview(play: Play, page: Page, to: str, label: str | None) -> Card:
    first, *rest = prose.parts(showing.chosen_text(page, label))
    also = ["It goes on, and they get all of it."] if rest else []
    if page.picture and label is None:
        also.append("Its picture goes with it.")
    part = part_code(page, label)
    users = audience(play.table, to)
    top = (
        plain(f"Preview of a whisper to {listed(map(mention, users))}") if users else "Preview, for you alone"
    )
    body = lines(f"-# {top}", heading(page.title), markdown(first), f"-# {' '.join(also)}" if also else None)
    where = "Show it here" if readers.in_private(play) else "Show the table"
    send = primary("Whisper it" if users else where, Action.JOURNAL_SHOW(page.id, to, part))
    has_parts = bool(prose.passages(page.text))
    leave = back(Action.JOURNAL_PARTS(page.id, to, 0) if has_parts else Action.JOURNAL_PAGE(page.id, 0))
    return Card(body, Tone.WAITING, [[send, leave], *([] if users else _whisper_menus(play, page, part))])


def _whisper_menus(play: Play, page: Page, part: str) -> list[Select]:
    names: dict[UserId, list[str]] = {gm: [play.ruleset.gm] for gm in play.table.gms}
    for who in play.table.characters.values():
        if who.player:
            names.setdefault(who.player, []).append(who.name)
    options = [(listed(own, most=3), str(user)) for user, own in names.items() if user != play.actor]
    return [
        Select("Or whisper it to…", f"{Action.JOURNAL_WHISPER}~{number}:{page.id}:{part}", some, several=True)
        for number, some in enumerate(menu_sized(options)[:MENUS_ON_A_PAGE])
    ]


def sent(page: Page, users: Sequence[UserId] | None) -> Card:
    """Tell the caller that it is shown, and offer what is likely next."""
    if users is None:
        told = f"Shown: **{escape(page.title)}**."
    else:
        whispered = plain(f"🤫 Whispered to {listed(map(mention, users))}.")
        told = f"{whispered}\n-# It waits in their panel. The table sees no sign of it."
    more = [Button("Show more…", Action.JOURNAL_PARTS(page.id, "", 0))] if prose.passages(page.text) else []
    return Card(told, rows=[[*more, Button("Journal", Action.JOURNAL(0))]])
