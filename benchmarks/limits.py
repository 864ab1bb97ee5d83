"""A table at every limit at once."""

import random
from collections.abc import Sequence

from bot.rules import checks
from bot.rules.campaign import npcs, sessions, tables
from bot.rules.checks.lifecycle import MAX_OPEN_CHECKS
from bot.rules.combat import encounters, joining, turn_taking
from bot.rules.engine.play import Play
from bot.rules.health.effects import MAX_EFFECTS
from bot.rules.model import limits
from bot.rules.model.abilities import Ability, Activation, Amount, Cost, Grant
from bot.rules.model.character import Character, Effect
from bot.rules.model.encounter import MAX_COMBATANTS
from bot.rules.model.sheet import Profile, Sheet, Skill, Tweak, Weapon
from bot.rules.model.stats import DERIVED, STATS, Defence, Track
from bot.rules.model.table import MAX_CHARACTERS, MAX_PREGENS, MAX_SAVED_SHEETS, Table
from bot.rules.model.traits import Modifier, Refill, Trait, TraitKind
from bot.rules.model.values import replace

_NAMES = [a + b for a in "bcdfgh" for b in "bcdfghjklm"]
_LETTERS = [chr(code) for code in (*range(0x100, 0x2B0), *range(0x400, 0x482))]
_MODIFIERS = tuple(Modifier(what, 1) for what in ("PD", "MD", "SD", "Art", "Mind", "Soul"))
_EFFECTS = tuple(Effect(f"Dazed {number}", None, modifiers=_MODIFIERS) for number in range(MAX_EFFECTS))
_TRAITS = tuple(Trait(name, TraitKind.ITEM, _MODIFIERS, None, 9, 9, Refill.SESSION) for name in _NAMES)
_ABILITIES = tuple(
    Ability(
        name,
        Activation.SECONDARY,
        (Cost(1, "Mind"), Cost(1, "Soul")),
        ("INT", "WIS"),
        Defence.MD,
        Track.BODY,
        amount=Amount(2, 8, 1),
        gives=Grant("Dazed", _MODIFIERS, 3),
        resist="AGI",
    )
    for name in _NAMES[: limits.MAX_ABILITIES]
)


def sheet(strength: int, number: int = 0) -> Sheet:
    """Make a sheet with as many entries and modifiers as one holds. Each number has its own skills."""
    school = f"É {_NAMES[number // 60]}{_NAMES[number % 60]}"
    return Sheet(
        dict.fromkeys(STATS, 3) | {"STR": strength},
        {f"{school} {name}": Skill(1, "INT", "Art") for name in _NAMES},
        {name: Tweak(900 if name == "Body" else 9, fixed=True) for name in DERIVED},
        1,
        tuple(Weapon(f"W{name}", "Art", 2, 1, 1, (1, 1, 1)) for name in _NAMES[: limits.MAX_WEAPONS]),
        other_traits=_TRAITS,
        abilities=_ABILITIES,
        rolls=dict.fromkeys((f"R{name}" for name in _NAMES[: limits.MAX_ROLLS]), "d6+INT"),
        notes=tuple(f"{name} is a note." for name in _NAMES[: limits.MAX_NOTES]),
    )


def campaign(table_id: int, guild: int, gm: int, players: Sequence[int], ruleset: str = "d100") -> Table:
    """Make a table in session, full of characters, saved sheets and pregens. The players' pools differ."""
    play = Play(Table(table_id, guild), gm, table_id, 1, random)
    tables.setup(play, ruleset)
    sessions.start(play)
    cast = [(f"Hero {seat}", player, 60 - seat) for seat, player in enumerate(players)]
    cast += [(f"Guard {number}", None, 5) for number in range(MAX_CHARACTERS - len(players))]
    for number, (name, player, strength) in enumerate(cast):
        play.put(Character(play.new_id(), name, sheet(strength, number), player, effects=_EFFECTS))
    play.update(
        active={c.player: c.id for c in play.table.characters.values() if c.player},
        saved={f"Kind {number}": Profile(sheet(5)) for number in range(MAX_SAVED_SHEETS)},
        pregens={f"Pregen {number}": Profile(sheet(5)) for number in range(MAX_PREGENS)},
    )
    return play.table


def wordy(table: Table) -> Table:
    """Lengthen the sheets to the table's limit, with random letters of two bytes, which compress worst."""
    count = len(table.characters) + len(table.saved) + len(table.pregens)
    share = min(limits.MAX_SIZE, limits.MAX_TABLE_SIZE // count)

    def talkative(old: Sheet) -> Sheet:
        plain = replace(old, notes=(), other_traits=old.other_traits[:12])
        length = (share - limits.size(plain)) // limits.MAX_NOTES
        notes = tuple("".join(random.choices(_LETTERS, k=length)) for _ in range(limits.MAX_NOTES))
        return replace(plain, notes=notes)

    return replace(
        table,
        characters={key: replace(c, sheet=talkative(c.sheet)) for key, c in table.characters.items()},
        saved={name: Profile(talkative(saved.sheet)) for name, saved in table.saved.items()},
        pregens={name: Profile(talkative(pregen.sheet)) for name, pregen in table.pregens.items()},
    )


def busy(table: Table, channels: Sequence[int]) -> Table:
    """Open 40 cards for the whole party, and in each channel an encounter among the same 150 characters."""
    play = Play(table, table.gms[0], table.id, 1, random)
    for channel in channels:
        there = play.at(channel)
        encounters.start(there)
        joining.enter(there, list(table.characters.values())[:MAX_COMBATANTS], None)
        turn_taking.begin(there)
    for number in range(MAX_OPEN_CHECKS):
        checks.ask(play, "Athletics", 2 + number % 10)
    return play.table


def horde(table_id: int, guild: int, gm: int, player: int) -> Table:
    """Make a small `d12` table on which a full encounter's NPCs, as one group, are about to act."""
    play = Play(Table(table_id, guild), gm, table_id, 1, random)
    tables.setup(play, "d12")
    encounters.start(play)
    rat = Profile(Sheet({"STR": 9, "AGI": 9}))
    npcs.add(play, "Rat", rat, count=MAX_COMBATANTS - 1, together=True)
    joining.enter(play, [play.put(Character(play.new_id(), "Hero", sheet(5), player))], 1)
    turn_taking.begin(play)
    return play.table
