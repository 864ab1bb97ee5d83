"""Cards about the table as a whole: its links, settings, import and rescue."""

from collections.abc import Mapping, Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, danger, lines, notice, question
from bot.cards.common.text import escape, mentions, plain
from bot.cards.table.views import ChannelsView
from bot.cards.table.words import rule_title, setting
from bot.rules.model.house import HouseRules
from bot.rules.model.names import command, counted, listed, mention
from bot.rules.model.values import ChannelId, UserId, replace
from bot.rules.rulesets import RULESETS, house_rules_of

UNLINKED = Card(
    "This channel is unlinked, and what waited here is closed. The characters stay at their table."
)
LAST_UNLINKED = Card(
    "This channel is unlinked, and what waited here is closed. It was the game's last channel. The game is "
    f"kept, and its GM can continue or erase it with {command('table setup')}."
)
ERASED = f"That game is erased. Use {command('table setup')} again to start a new one here."
STILL_STRANDED = Card(
    "You also run a game whose channel is gone. "
    f"To continue or erase it, use {command('table setup')} in a channel that has no game."
)


def linked(table: ChannelId, phrases: bool) -> Card:
    """Tell a channel that it plays at another's table."""
    body = lines(
        f"### 🔗 Linked to <#{table}>",
        "This channel and its threads play at that table: the same characters, and encounters of their own.",
        "A Kill Switch phrase fires here too." if phrases else "No Kill Switch phrase fires here.",
        f"-# {command('table unlink')} ends this.",
    )
    return Card(body, Tone.GOOD)


def stranded(game: str, server: str | None) -> Card:
    """Tell a GM that a game has lost its last channel."""
    where = f" in **{escape(server)}**" if server else ""
    body = lines(
        f"### Your game{where} has no channel left",
        f"It is kept: {plain(game)}.",
        f"To continue or erase it, use {command('table setup')} there, in a channel that has no game.",
    )
    return Card(body, Tone.WARNING)


def _channels(view: ChannelsView) -> list[str]:
    listing = ["### Channels"]
    for channel in view.readable:
        if channel.own:
            listing.append(f"<#{channel.id}> · the table's own")
        elif channel.hears_phrases:
            listing.append(f"<#{channel.id}>")
        else:
            listing.append(f"<#{channel.id}> · no Kill Switch")
    if view.table_id is not None:
        listing.append(f"-# The bot's host knows this game as table {view.table_id}.")
    return listing


def settings(house: HouseRules, gms: Sequence[UserId], gm_word: str, channels: ChannelsView | None) -> Card:
    """Show the house rules, and a linked table's channels."""
    applying = house_rules_of(RULESETS[house.ruleset])
    values = {
        rule.name: house.value(rule) for rule in applying if rule.default is not None or house.value(rule)
    }
    rules = [
        f"{rule_title(name)}: **{plain(setting(value))}**\n-# {escape(name)}"
        for name, value in values.items()
    ]
    published = RULESETS[house.ruleset].published
    differing = [
        f"{rule_title(name)}: {setting(value)}" for name, value in published.items() if values[name] != value
    ]
    run_by = f"{gm_word}: {mentions(gms)}" if gms else f"No {gm_word} yet: see {command('table setup')}."
    return Card(
        lines(
            f"### House rules · {house.ruleset}",
            run_by,
            *rules,
            f"Change one with {command('table settings')}, and the option named under it.",
            f"-# The published game differs. {plain('. '.join(differing))}." if differing else None,
            *(_channels(channels) if channels else ()),
        ),
        rows=[[Button("Use the published game's", Action.PUBLISHED())] if differing else []],
    )


def elsewhere(characters: Mapping[ChannelId, str]) -> Card:
    """Point a player in a channel with no game to the tables where they have a character."""
    places = [f"**{escape(name)}** plays in <#{table}>." for table, name in characters.items()]
    return Card(lines("You have no sheet in this channel.", *places[:5], "-# Roll there to use your sheet."))


def change_ruleset(warning: str, ruleset: str) -> Card:
    """Ask before a table that has characters changes its ruleset."""
    return question(warning, danger(f"Change to {ruleset}", Action.RULESET(ruleset)))


def imported(replacing: int, waiting: int | None, story: Sequence[str] = ()) -> Card:
    """Ask whether the staged import with the id `waiting` may replace the game. With none, say it is done."""
    if waiting is None:
        return Card("✓ The game is imported.")
    held = f"{counted(replacing, 'character')}, " if replacing else ""
    asked = (
        f"This replaces the {held}saved sheets, ready-made characters, prepared encounters, "
        "stash, spent Focus and house rules here. It closes open rolls, and lifts stress. "
        f"{command('undo')} takes it back."
    )
    if story:
        asked += (
            f"\nIt also replaces the {listed(story)}. Pages, the chronicle and portraits are outside undo."
        )
    return question(asked, danger("Replace them", Action.IMPORT(waiting)), Action.DECLINE(waiting))


def rescue(move: str, later: int) -> Card:
    """Ask whether to take a damaged table back to just before `move`, which loses `later` moves too."""
    asked = f"This table's saved game cannot be read. Go back to just before this move?\n“{move}”"
    also = f"\nThe {counted(later, 'move')} after it will be lost too." if later else ""
    return question(asked + also, danger("Go back", Action.RESCUE()))


def phrases_missing(players: Sequence[UserId]) -> Card:
    """Offer to deal phrases to the players who have none after a rescue."""
    told = f"No Kill Switch phrase could be read for {listed(map(mention, players))}. Any others are kept."
    return replace(notice([told]), rows=[[Button("Deal phrases", Action.DEAL())]])
