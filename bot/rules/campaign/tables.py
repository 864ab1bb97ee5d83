"""Setting a table up: its GMs, its house rules, and a game brought from elsewhere."""

from collections.abc import Iterable, Mapping, Sequence

from bot.rules import killswitch
from bot.rules.campaign import waits
from bot.rules.engine import tally
from bot.rules.engine.play import Play
from bot.rules.model.facts.table import (
    GmsChanged,
    HouseRulesChanged,
    HouseRulesIdle,
    ImportDeclined,
    Imported,
    RulesetChanged,
    TableRescued,
    TableTaken,
)
from bot.rules.model.house import NEW_TABLE_RULES, HouseRules
from bot.rules.model.log import Past
from bot.rules.model.names import command, fold, listed, mention
from bot.rules.model.rolls import Roller
from bot.rules.model.story import EMPTY, Story
from bot.rules.model.table import BLANK, Scope, Table
from bot.rules.model.values import ChannelId, ConfirmationNeededError, RuleError, UserId, replace
from bot.rules.rulesets import all_house_rules, house_rules_of
from bot.rules.story import chronicle, clocks, keeping

MAX_GMS = 10
MAX_IDLE_THREADS = 50
IMPORT_SECONDS = 3600


def setup(play: Play, ruleset: str | None = None, manager: bool = False) -> None:
    """Become GM of a table that has none, and choose its ruleset. A `manager` has Manage Channels."""
    if play.table.orphaned and not manager:
        raise RuleError(
            f"This table's {play.ruleset.gm} has left, and its secrets are still here. "
            f"Someone with Manage Channels can take it over, or name you with {command('table gm')}."
        )
    if play.table.gms and not play.is_gm:
        raise RuleError(
            f"This table already has a {play.ruleset.gm}: {listed(map(mention, play.table.gms))}. "
            f"They, or anyone with Manage Channels, can change that with {command('table gm')}."
        )
    if not play.table.gms:
        never_run = play.table.house == HouseRules() and not (play.table.orphaned or play.table.sessions)
        if never_run:
            play.update(house=NEW_TABLE_RULES)
        play.update(gms=(play.actor,), orphaned=False)
        play.report(TableTaken())
    if ruleset is not None:
        _change_ruleset(play, ruleset, confirmed=False, at_setup=True)


def seclude(play: Play) -> None:
    """Record that this channel is a private thread."""
    if not play.secluded and play.channel != play.table.home:
        play.update(secluded=(*threads_to_keep(play.table, play.table.secluded), play.channel))


def threads_to_keep(table: Table, threads: Sequence[ChannelId]) -> list[ChannelId]:
    """Return the newest threads, and any older ones in which something is still open."""
    used = {
        *threads[-MAX_IDLE_THREADS:],
        *table.encounters,
        *(each.channel for each in (*table.checks.values(), *table.assists)),
        *(phrase.said_in for phrase in table.phrases.values()),
    }
    return [thread for thread in threads if thread in used]


def require_separable(play: Play, manager: bool) -> None:
    """Refuse to give this thread a table of its own, if the caller may not or something is open in it.

    The new GM would read the private rolls that are made there, so at a table that is run by someone it takes
    a GM or a `manager`.
    """
    table = play.table
    if (table.gms or table.orphaned) and not (play.is_gm or manager):
        raise RuleError(
            f"This thread plays at its channel's table. Only that table's {play.ruleset.gm}, or someone with "
            "Manage Channels, can give it a table of its own. "
            f"Ask them, or use {command('table setup')} in another channel."
        )
    if play.channel in table.encounters or any(p.said_in == play.channel for p in table.phrases.values()):
        raise RuleError(
            "This thread has an encounter or a Kill Switch scene open at its channel's table. "
            "End that before giving it its own."
        )
    waiting = any(c.channel == play.channel and not c.over and not c.private for c in table.checks.values())
    if waiting and not (play.is_gm or manager):
        raise RuleError(
            "A roll is still open in this thread, at its channel's table, and a new table would close it. "
            f"Finish it, or ask the {play.ruleset.gm} or someone with Manage Channels."
        )


def configure(play: Play, changes: Mapping[str, int | str | None], confirmed: bool = False) -> None:
    """Change house rules. One that can be off is turned off with 0."""
    play.require_gm("change the house rules")
    if ruleset := changes.get("ruleset"):
        _change_ruleset(play, str(ruleset), confirmed)
    known = all_house_rules()
    rules = {known[name]: value for name, value in changes.items() if name != "ruleset"}
    changes = {rule.name: None if rule.optional and value == 0 else value for rule, value in rules.items()}
    if changes:
        play.update(house=play.table.house.changed(changes))
        play.report(HouseRulesChanged(changes))
    if idle := tuple(rule.name for rule in rules if rule not in house_rules_of(play.ruleset)):
        play.report(HouseRulesIdle(idle))


def play_as_published(play: Play) -> None:
    play.require_gm("change the house rules")
    if not play.ruleset.published:
        raise RuleError(
            f"This table now plays {play.ruleset.name}, which has no published house rules to use. "
            f"See {command('table settings')}."
        )
    configure(play, play.ruleset.published)


def set_gm(play: Play, player: UserId, action: str, manager: bool) -> None:
    """Add a GM, remove one, or hand the table over. Someone with Manage Channels may do so too."""
    if not manager:
        play.require_gm("change who runs the table")
    others = tuple(gm for gm in play.table.gms if gm != player)
    gms: tuple[UserId, ...]
    match action:
        case "add":
            gms = (*others, player)
        case "remove":
            gms = others
        case "replace":
            gms = (player,)
        case _:
            raise ValueError(f"Unknown action: {action}")
    if set(gms) == set(play.table.gms):
        raise RuleError(f"That changes nothing. {command('table settings')} shows who runs the table.")
    if not gms:
        raise RuleError(
            f"The table would have no {play.ruleset.gm}. Hand it over with the replace action instead."
        )
    if len(gms) > MAX_GMS:
        raise RuleError(f"A table has {MAX_GMS} {play.ruleset.gm}s at most. Remove one first.")
    freeze_dm_list(play)
    play.update(gms=gms, orphaned=False)
    play.report(GmsChanged(gms, tuple(map(Roller.of_player, {*gms, player}))))


def allow_dms(play: Play) -> None:
    """Record that this user has played here, so the bot may DM them."""
    table = play.table
    if table.willing is not None and play.actor not in table.willing and play.actor in table.seated():
        play.update(willing=tuple(sorted({*table.reachable(), play.actor})))


def offer_import(play: Play, game: Table, story: Story = EMPTY, pictures: Iterable[bytes] = ()) -> None:
    """Import an exported game. If that would replace anything, hold it until the GM confirms."""
    _require_importable(play)
    if story != EMPTY or play.story.waiting:
        play.story = replace(play.story, waiting=None if story == EMPTY else story)
    for picture in pictures:
        play.add_picture(picture)
    seated = game.seated() | play.table.seated()
    game = replace(game, focus_spent={user: n for user, n in game.focus_spent.items() if user in seated})
    play.update(staged=replace(game, serial=play.new_id()), staged_until=play.now + IMPORT_SECONDS)
    table = play.table
    has_game = table.characters or table.saved or table.pregens or table.prepared or table.stash.entries
    if not (has_game or story_at_stake(play)):
        accept_import(play, table.serial)


def story_at_stake(play: Play) -> list[str]:
    """Name the parts of the table's story that the waiting import would replace."""
    table = play.table
    game = table.staged or BLANK
    own = play.story
    brought = own.waiting or EMPTY
    both_have = {
        "journal": own.pages and brought.pages,
        "chronicle": (own.chapters or own.kept) and (brought.chapters or brought.kept),
        "portraits": own.portraits and brought.portraits,
        "clocks": table.clocks and game.clocks,
        "memorials": table.memorials and game.memorials,
        "count of sessions": table.sessions and game.sessions not in (0, table.sessions),
    }
    return [name for name, at_stake in both_have.items() if at_stake]


def accept_import(play: Play, token: int) -> None:
    """Replace the characters, saved sheets, house rules and Focus with the waiting import's."""
    _require_importable(play)
    expire_import(play)
    game = play.table.staged
    if game is None or game.serial != token:
        raise RuleError(
            f"That import is no longer waiting. Upload the file again with {command('table import')}."
        )
    # A phrase outlasts an import and its undo, so its bearer keeps the id by which the phrase knows them.
    bearers = (play.table.characters.get(phrase.character or 0) for phrase in play.table.phrases.values())
    kept = {(who.player, fold(who.name)): who.id for who in bearers if who and who.player}
    ids = {
        key: kept.get((c.player or 0, fold(c.name))) or play.new_id() for key, c in game.characters.items()
    }
    groups = {old: play.new_id() for old in dict.fromkeys(c.group for c in game.characters.values()) if old}
    characters = {
        ids[c.id]: replace(c, id=ids[c.id], aboard=ids.get(c.aboard or 0), group=groups.get(c.group or 0))
        for c in game.characters.values()
    }
    active = {player: ids[old] for player, old in game.active.items()}
    for npc in [c for c in play.table.characters.values() if c.hidden]:
        tally.forget_fall(play, npc)
    before = play.table
    goes_on = chronicle.carries_on(play, (play.story.waiting or EMPTY).chapters)
    freeze_dm_list(play)
    play.update(**game.part(Scope.CAMPAIGN), **BLANK.part(Scope.SCENE))
    play.update(characters=characters, active=active, staged=None, staged_until=None)
    keeping.take_import(play, before, ids)
    play.update(memorials=game.memorials or before.memorials)
    play.update(clocks=clocks.imported(play, game.clocks) or before.clocks)
    if game.sessions:
        # No session may take the number of one in the chronicle, and an open one is the latest.
        sessions = max([game.sessions, *play.story.chapters])
        is_the_open_one = goes_on and before.session and before.session.number == sessions
        if before.session and sessions in play.story.chapters and not is_the_open_one:
            sessions += 1
        play.update(sessions=sessions, session=before.session and replace(before.session, number=sessions))
    play.report(Imported(game.house.ruleset, sum(not c.npc for c in characters.values())))


def decline_import(play: Play, token: int) -> None:
    """Drop the waiting import, unless another has taken its place."""
    if play.table.staged and play.table.staged.serial == token:
        play.require_gm("decline an import")
        play.update(staged=None, staged_until=None)
    play.report(ImportDeclined())


def expire_import(play: Play) -> None:
    """Drop an import that has waited too long for its answer. One stored with no deadline gets one."""
    if play.table.staged and play.table.staged_until is None:
        play.update(staged_until=play.now + IMPORT_SECONDS)
    play.table = waits.without_late_import(play.table, play.now)


def require_deletable(play: Play, manager: bool) -> None:
    """Let a GM erase the table; or, when it has none, someone with Manage Channels."""
    if play.table.gms or not manager:
        play.require_gm("delete the table")


def require_rescuable(play: Play, past: Past | None, manager: bool) -> Past:
    """Refuse to roll a damaged table back unless the caller is a GM, or with none a `manager`.

    `past` is its last readable snapshot. It is returned, and without one there is nothing to go back to.
    """
    if play.table.gms or not manager:
        play.require_gm("restore a table that cannot be read")
    if past is None:
        raise RuleError(
            "This table's saved game cannot be read, and nor can any earlier state of it. "
            f"Ask the bot's host for a backup, or erase it with {command('table delete')}."
        )
    return past


def rescue(play: Play, past: Past | None, manager: bool) -> None:
    """Resume a damaged table. The play already holds the snapshot from `past`."""
    require_rescuable(play, past, manager)
    play.update(gms=play.table.gms or (play.actor,), orphaned=False, resumed=play.now)
    play.report(TableRescued())


def freeze_dm_list(play: Play) -> None:
    """Fix the list of whom the bot may DM, before a move gives a character or the GM's role to others.

    Otherwise anyone could have the bot DM a stranger. The newcomers join the list with their first move.
    """
    play.update(willing=tuple(sorted(play.table.reachable())))


def _require_importable(play: Play) -> None:
    play.require_gm("import a table")
    if play.table.encounters or killswitch.scenes(play):
        raise RuleError("An encounter or a Kill Switch scene is open at this table. End it, then import.")


def _change_ruleset(play: Play, ruleset: str, confirmed: bool, at_setup: bool = False) -> None:
    table = play.table
    if ruleset == table.house.ruleset:
        return
    if table.encounters:
        raise RuleError(
            f"The ruleset cannot change during an encounter. Close it first, with {command('encounter end')}."
        )
    if table.characters and not confirmed:
        raise ConfirmationNeededError(
            f"The characters here were made for {table.house.ruleset}. "
            "Their numbers stay as they are, and mean "
            f"something else in {ruleset}; checks still waiting for a roll are dropped. Change the ruleset?"
        )
    play.update(**BLANK.part(Scope.SCENE))
    play.update(house=replace(table.house, ruleset=ruleset))
    play.report(RulesetChanged(ruleset, at_setup))
