"""Linking other channels to a table, and letting them go."""

from collections.abc import Collection

from bot.rules.campaign import erasure
from bot.rules.campaign.tables import threads_to_keep
from bot.rules.engine.play import Play
from bot.rules.model.facts.table import ChannelLinked, ChannelUnlinked
from bot.rules.model.links import Links
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, replace

MAX_LINKS = 10
MAX_FORMER = 30
MAX_PUBLIC = 30

NOT_YOURS = (
    "Only the GM of a table can link a channel to it, and you run no table in that channel. "
    f"Name a channel where you have used {command('table setup')}, or ask its GM."
)
NOT_LINKED = (
    f"This channel is not linked to a table. Use {command('table unlink')} in the linked channel itself."
)


def link(play: Play, phrases: bool | None = None, displaced: Table | None = None) -> None:
    """Link this channel to the table, or change whether a Kill Switch fires in it (`phrases`).

    `displaced` is the table that this channel has of its own, if any. The link is refused if that has a game.
    """
    table = play.table
    links = play.table.links or Links()
    if not play.is_gm:
        raise RuleError(NOT_YOURS)
    if play.channel in (table.id, links.continued_in):
        raise RuleError(
            f"This is that table's own channel. Use {command('table link')} in the channel to be linked."
        )
    if play.channel not in links.channels:
        require_vacant(displaced)
        if is_full(table):
            raise RuleError(
                f"A table has {MAX_LINKS} linked channels at most. "
                f"Use {command('table unlink')} in one of them first."
            )
    phrases = links.channels.get(play.channel, True) if phrases is None else phrases
    former = tuple(channel for channel in links.former if channel != play.channel)
    play.update(links=replace(links, channels=links.channels | {play.channel: phrases}, former=former))
    play.report(ChannelLinked(phrases))


def unlink(play: Play, manager: bool = False) -> None:
    """Take this channel from the table, and close what waited there. A `manager` has Manage Channels here."""
    require_unlinkable(play, manager)
    assert play.table.links
    play.update(links=without(play.table.links, {play.channel}))
    erasure.close_gone(play)
    play.report(ChannelUnlinked())


def note_deleted(play: Play, public: bool = False) -> None:
    """Handle the deletion of this channel or thread. `public` says that everyone could read it."""
    table = play.table
    deleted = play.channel
    if is_vacant(table):  # It may just have been erased, and a record of the deletion would store it again.
        erasure.abandon(play)
        return
    if deleted in table.channels:
        links = table.links or Links()
        if public:
            # The table's first channel is never the one that makes room.
            first = [channel for channel in links.public if channel == table.id]
            others = [channel for channel in links.public if channel != table.id]
            links = replace(links, public=(*first, *others[-MAX_PUBLIC + 1 :], deleted))
        if deleted == table.id:
            play.update(links=replace(links, homeless=True))
        else:
            play.update(links=links)
            unlink(play, manager=True)
    erasure.note_deleted(play)


def is_full(table: Table) -> bool:
    """Tell whether a table has all the linked channels that it may. Its own channel is not one of them."""
    links = table.links or Links()
    return len(links.channels.keys() - {links.continued_in}) >= MAX_LINKS


def require_unlinkable(play: Play, manager: bool) -> None:
    """Let a GM or a `manager` unlink a linked channel. The refusal names nobody."""
    if play.table.links is None or play.channel not in play.table.links.channels:
        raise RuleError(NOT_LINKED)
    if not (manager or play.is_gm):
        raise RuleError(
            f"Only the {play.ruleset.gm}, or someone with Manage Channels here, can unlink this channel. "
            "Ask one of them."
        )


def require_takeover(play: Play) -> None:
    """Let `/table setup` work in a linked channel only if the game was continued there, or has no GM."""
    continued_here = play.table.links is not None and play.table.links.continued_in == play.channel
    if play.table.gms and not continued_here:
        raise RuleError(
            "This channel is linked to another's table, so it is ready to play in. "
            f"To give it a game of its own, use {command('table unlink')} first."
        )


def without(links: Links, gone: Collection[ChannelId]) -> Links:
    """Move some linked channels to the list of former ones."""
    return replace(
        links,
        channels={channel: phrases for channel, phrases in links.channels.items() if channel not in gone},
        former=(*links.former, *gone)[-MAX_FORMER:],
        continued_in=None if links.continued_in in gone else links.continued_in,
    )


def enter(play: Play, linked: ChannelId) -> None:
    """Record that this channel is `linked` or a thread of it. Refuse if that has just been unlinked."""
    links = play.table.links
    if links is None or linked not in links.channels:
        raise RuleError(
            f"This channel has just left its table, so nothing happened. See {command('table link')}."
        )
    if links.over(play.channel) != linked:
        kept = {thread: links.threads[thread] for thread in threads_to_keep(play.table, [*links.threads])}
        play.update(links=replace(links, threads=kept | {play.channel: linked}))


def is_vacant(table: Table | None) -> bool:
    """Tell whether a channel has no game. A log of stray rolls does not count, as unlinking restores it."""
    return table is None or not (
        table.gms
        or table.orphaned
        or table.characters
        or table.phrases
        or table.drafts
        or (table.links and table.links.channels)
    )


def require_vacant(table: Table | None) -> None:
    """Refuse to link a channel that has a game of its own, which the link would hide."""
    if not is_vacant(table):
        raise RuleError(
            "This channel has a game of its own, and a link would hide it. Link another channel, or erase "
            f"this one's game with {command('table delete')}, which takes its GM, "
            "or Manage Channels if it has none."
        )
