"""Making, editing and removing characters."""

from contextlib import suppress

from bot.rules.campaign import budget, fit, readymade, seclusion, swapping
from bot.rules.checks import focus, goals
from bot.rules.combat import encounters
from bot.rules.engine import lookup, tally, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import dying, harm
from bot.rules.killswitch import phrases
from bot.rules.model.character import Character
from bot.rules.model.checks import Check, may_roll, without
from bot.rules.model.events import PhraseLeft, SheetRead
from bot.rules.model.facts.characters import (
    CharacterChosen,
    CharacterDeleted,
    CharacterMade,
    CharacterPutBack,
    FateSet,
    NameUpgraded,
)
from bot.rules.model.facts.killswitch import PhrasePassed
from bot.rules.model.names import RESERVED, character_name, command, fold, listed, unnumbered
from bot.rules.model.rolls import Assist
from bot.rules.model.sheet import Profile
from bot.rules.model.stats import Track
from bot.rules.model.table import MAX_CHARACTERS
from bot.rules.model.values import CharacterId, RuleError, UserId, replace
from bot.rules.story import chronicle

MAX_OWN_CHARACTERS = 25
NPC_ROOM = 150
"""A table has room for this many NPCs, even when its players have filled it."""


def require_room(play: Play, count: int) -> None:
    """Refuse to add `count` NPCs if that passes both the table's limit and the room reserved for NPCs."""
    characters = play.table.characters.values()
    room = max(MAX_CHARACTERS - len(characters), NPC_ROOM - sum(c.npc for c in characters))
    if count > room:
        left = f"room for only {room} more" if room > 0 else "no room for more NPCs"
        raise RuleError(
            f"A table holds {MAX_CHARACTERS} characters, or {NPC_ROOM} NPCs however many the players have. "
            f"This one has {left}. Make room with {command('npc remove')}."
        )


def built(play: Play, name: str, profile: Profile) -> Character:
    """Make a character from a profile, with a new id and no player. It is not yet at the table."""
    return from_profile(play.new_id(), name, profile)


def from_profile(key: CharacterId, name: str, profile: Profile) -> Character:
    wounds = {Track(track): profile.sheet.derived(track) - value for track, value in profile.current.items()}
    wounds = {track: lost for track, lost in wounds.items() if lost}
    return Character(key, name, profile.sheet, kind=profile.kind or "person", wounds=wounds)


def free_name(play: Play, name: str, of: Character | None = None) -> str:
    """Clean a name, and refuse it if another character has it. `of` is the character being renamed."""
    name = character_name(name)
    hidden = of is not None and of.hidden
    taken = lookup.taken_names(play.table, play.channel, hidden=hidden, but=of.id if of else None)
    if fold(name) in taken and not (of and fold(of.name) == fold(name)):
        raise RuleError(
            f"There is already a {name} here. Choose another name: on a sheet, with a line like Name: Juno."
        )
    return name


def require_own_room(play: Play) -> None:
    """Refuse a new character if the caller or the table is at its limit."""
    if len(play.table.characters) >= MAX_CHARACTERS:
        raise RuleError(
            f"A table holds {MAX_CHARACTERS} characters. The {play.ruleset.gm} can make room with "
            f"{command('npc remove')}, or with {command('character delete')}, "
            "whose all_theirs option takes all of a player's."
        )
    if sum(c.player == play.actor for c in play.table.characters.values()) >= MAX_OWN_CHARACTERS:
        raise RuleError(
            f"You have {MAX_OWN_CHARACTERS} characters here. Make room with {command('character delete')}."
        )


def create(play: Play, profile: Profile, companion: bool = False) -> None:
    """Make a character from the caller's sheet, with a warning if it is over a budget that the GM has set."""
    if budget.is_set(play) and profile.kind in (None, "person"):
        profile = replace(profile, remarks=(*budget.warnings(play, profile.sheet), *profile.remarks))
    enrol(play, profile, companion)


def enrol(play: Play, profile: Profile, companion: bool = False) -> Character:
    """Give the caller a character. It becomes their active one, unless it is a companion or has no turn."""
    require_own_room(play)
    fit.require_stats_fit(play, profile.sheet)
    profile = fit.with_body(profile)
    if play.table.sessions and play.actor not in play.table.seated():
        chronicle.recall(play, private=True)
    character = play.put(
        built(play, free_name(play, profile.name or ""), profile), player=play.actor, companion=companion
    )
    play.report(CharacterMade(character))
    show_sheet(play, SheetRead(character.id, profile.remarks))
    if character.takes_turns and not companion:
        activate(play, character)
    return character


def show_sheet(play: Play, read: SheetRead) -> None:
    """Show the caller a sheet as it was understood."""
    play.events.append(read)
    harm.warn_if_bodiless(play, play.table.characters[read.character])


def activate(play: Play, character: Character) -> None:
    """Make a character the caller's active one, and pass their phrase to it if its bearer is gone.

    Undo does not restore phrases. So a phrase keeps the id of a dead or deleted bearer, in case an undo
    brings them back, and meanwhile counts for the active character. `_bind_phrase` makes that permanent.
    """
    if play.table.active.get(play.actor) != character.id:
        _bind_phrase(play, play.actor)
    play.update(active=play.table.active | {play.actor: character.id})
    phrase = phrases.armed(play.table, play.actor)
    if phrase is None or character.dead or not character.takes_turns:
        return
    bearer = phrases.bearer(play.table, play.actor, phrase) or character
    if bearer.id != character.id:
        play.events.append(PhraseLeft(bearer.id, character.id))
    elif phrase.character != character.id:
        named = play.table.characters.get(phrase.character or 0)
        if phrase.character is None or (named and named.player != play.actor):
            _bind_phrase(play, play.actor)
        play.report(PhrasePassed(character))


def _bind_phrase(play: Play, player: UserId) -> None:
    """Store the player's active character as the bearer of a phrase that has passed to it."""
    phrase = phrases.armed(play.table, player)
    active = lookup.active(play.table, player)
    if phrase and active and phrases.bearer(play.table, player, phrase) == active:
        play.update(phrases=play.table.phrases | {player: replace(phrase, character=active.id)})


def require_unseated(play: Play) -> Character | None:
    """Refuse a ready-made character to someone who plays a living one, unless that one may be swapped.

    Return the character that would be swapped, if any.
    """
    playing = lookup.active(play.table, play.actor)
    if playing is None or playing.dead or not playing.takes_turns:
        return None
    if not swapping.may_swap(play.table, playing):
        raise RuleError(
            f"You already play {playing.name}. "
            f"For another, use {command('character build')} or {command('character new')}."
        )
    return playing


def adopt(play: Play, name: str | None = None) -> None:
    """Give the caller a ready-made character, by default one that is free. One that is taken is copied.

    It takes the place of one that they took and have not played.
    """
    swapped = require_unseated(play)
    offer = _next_offer(play) if name is None else readymade.named(play, name)
    if swapped:
        if swapped.sheet == offer.profile.sheet and offer.name in (swapped.name, unnumbered(swapped.name)):
            raise RuleError(f"You already play {swapped.name}. See {command('character show')}.")
        play.confirm(f"Put {swapped.name} back, and play {offer.name} instead?", "Swap")
        play.report(CharacterPutBack(swapped))
        discard(play, swapped)
    profile = with_free_name(play, replace(offer.profile, name=offer.name))
    swapping.remember(play, enrol(play, profile))


def _next_offer(play: Play) -> readymade.Offer:
    """Give the first ready-made character that is free. Once all are taken, they come round in turn."""
    offers = readymade.on_offer(play)
    taken = lookup.taken_names(play.table, hidden=False) - RESERVED
    return next((each for each in offers if fold(each.name) not in taken), offers[len(taken) % len(offers)])


def with_free_name(play: Play, profile: Profile) -> Profile:
    """Put a number after a profile's name, if someone here has that name."""
    name = profile.name or ""
    taken = lookup.taken_names(play.table, play.channel, hidden=False)
    return replace(profile, name=lookup.numbered(name, taken, 2)) if fold(name) in taken else profile


def deactivate(play: Play, character: Character) -> None:
    """If this is its player's active character, switch them to their newest other one, or to none."""
    active = {player: key for player, key in play.table.active.items() if key != character.id}
    if character.player:
        spare = [c for c in lookup.playable(play.table, character.player) if c.id != character.id]
        if spare:
            active.setdefault(character.player, spare[-1].id)
    play.update(active=active)


def use(play: Play, ref: Ref) -> None:
    """Make one of the caller's characters their active one."""
    character = play.find(ref)
    if character.player != play.actor:
        raise RuleError(
            f"{character.name} is not your character. Pick one of your own from {command('character list')}."
        )
    if character.companion:
        raise RuleError(
            f"{character.name} is a companion, so never your active character. "
            "You play them on their turn, or by naming them in a command's character option."
        )
    play.report(CharacterChosen(character))
    activate(play, character)


def fate(play: Play, ref: Ref, dead: bool) -> None:
    """Mark a character dead or alive. A GM may, and so may its player while it is at death's door (H5)."""
    with suppress(RuleError):
        dying.answer(play, ref, dead)
        return
    play.require_gm("decide a character's fate")
    character = play.find(ref)
    harm.require_undoomed(play, character)
    play.report(FateSet(character, dead))
    if dead:
        harm.kill(play, character)
        return
    if character.player:
        _bind_phrase(play, character.player)
    play.put(character, dead=False)


def delete(play: Play, ref: Ref, all_theirs: bool = False) -> None:
    """Delete a list of characters, or with `all_theirs`, every character of their players."""
    leaving = [play.own(who.id) for who in targets.find(play, ref, with_dead=True)]
    if all_theirs:
        if npc := next((who for who in leaving if who.npc), None):
            raise RuleError(f"{npc.name} is an NPC, and has no player. Leave out the all_theirs option.")
        players = {who.player for who in leaving}
        leaving = [who for who in play.table.characters.values() if who.player in players]
    for who in leaving:
        harm.require_undoomed(play, who)
    played = [who.name for who in leaving if not who.npc]
    if len(played) > 1:
        play.confirm(f"Delete {listed(played, most=MAX_OWN_CHARACTERS)}?", "Delete them", risky=True)
    seclusion.report_apart(play, leaving, CharacterDeleted)
    was_active = play.table.active.get(play.actor) in {who.id for who in leaving}
    discard_all(play, leaving)
    if was_active and (heir := lookup.active(play.table, play.actor)):
        activate(play, heir)


def tell_of_renamed(play: Play) -> None:
    """Tell a GM, once, of the characters whom an upgrade had to rename."""
    play.require_gm("hear of renamed characters")
    for key in play.table.renamed:
        if who := play.table.characters.get(key):
            play.report(NameUpgraded(who))
    play.update(renamed=())


def discard_all(play: Play, leaving: list[Character]) -> None:
    """Remove several characters. Whoever is acting goes last, so that the turn passes to none of the rest."""
    acting = {key for e in play.table.encounters.values() if e.turn for key in e.turn.members}
    for who in sorted(leaving, key=lambda who: who.id in acting):
        discard(play, who)


def discard(play: Play, character: Character) -> None:
    """Remove a character from everything at the table that refers to it."""
    key = character.id
    for encounter in play.table.encounters.values():
        if key in encounter.combatants:
            there = play.at(encounter.channel)
            if encounter.turn and encounter.turn.character == key:
                focus.keep_dice(there)
            encounters.drop(there, play.table.characters[key])
    deactivate(play, character)
    if character.hidden:
        tally.forget_fall(play, character)
    table = play.table
    rest = {
        c.id: replace(c, aboard=None) if c.aboard == key else c
        for c in table.characters.values()
        if c.id != key
    }
    known = goals.banked(table, lambda who: who.character == key)
    checks = {check.id: kept for check in known.values() if (kept := without(check, key))}
    play.update(
        characters=rest,
        checks=checks,
        assists=tuple(a for a in table.assists if a.helper != key and _still_wanted(a, checks)),
    )


def _still_wanted(assist: Assist, checks: dict[int, Check]) -> bool:
    """Tell whether help is for a player's next roll, or for a card on which they can still roll."""
    if assist.check is None:
        return True
    check = checks.get(assist.check)
    return check is not None and any(
        may_roll(check, s) and s.who.player == assist.player for s in check.seats
    )
