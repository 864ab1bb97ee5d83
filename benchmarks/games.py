"""Realistic tables, made with the game's own moves."""

import random
import time

from bot.formats.sheets import read_text
from bot.rules import checks
from bot.rules.campaign import characters, npcs, sessions, tables
from bot.rules.combat import encounters, joining, turn_taking
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.runtime.moves import Move, run

GUILD = 1 << 60
GM = 10**17
PLAYER = 10**17 + 1
NAMES = ("Vex", "Mara", "Tam", "Oru", "Sill")
SHEET = (
    "STR 5, AGI 4, END 3, INT 3, PER 3, WIS 2, SPI 2, CHA 2, WLL 3; Athletics 10, Ranged Weapons 12, "
    "Stealth 6, Medicine 4, Piloting 8; weapon Rifle: ranged 3d6; talent Steady Hands: stress -5"
)


def begun(table: Table, actor: int = GM) -> Play:
    """Start a move."""
    return Play(table, actor, table.id, time.time(), random)


def played(table: Table, move: Move, actor: int = GM) -> Outcome:
    """Make one move."""
    return run(begun(table, actor), move)


def check(table: Table, actor: int = PLAYER) -> Outcome:
    """Make the move behind `/check`."""
    return played(table, lambda play: checks.check(play, "athletics", 60), actor)


def party(table_id: int) -> Table:
    """Make a table in session, with a GM and five characters."""
    table = played(played(Table(table_id, GUILD), tables.setup).table, sessions.start).table
    for seat, name in enumerate(NAMES):
        profile = read_text(f"Name: {name}\n{SHEET}")
        table = played(table, lambda play, p=profile: characters.create(play, p), PLAYER + seat).table
    return table


def campaign(table_id: int, extras: int = 30) -> Table:
    """Make a table in round 1 among six characters and this many NPCs, of whom 140 at most take part."""
    table = party(table_id)
    table = played(
        table, lambda play: characters.create(play, read_text(f"Name: Ash\n{SHEET}")), PLAYER + 5
    ).table
    for first in range(0, extras, 10):
        if not table.encounters and extras - first <= 140:
            table = played(table, encounters.start).table
        count = min(10, extras - first)
        table = played(table, lambda play, n=count: npcs.add(play, "Guard", read_text(SHEET), count=n)).table
    for seat in range(6):
        table = played(table, joining.join, PLAYER + seat).table
    return played(table, turn_taking.begin).table


def fight(table_id: int, combatants: int) -> Table:
    """Make a table in round 1 of an encounter among this many NPCs, a multiple of ten."""
    table = played(played(Table(table_id, GUILD), tables.setup).table, encounters.start).table
    for _ in range(combatants // 10):
        table = played(table, lambda play: npcs.add(play, "Guard", read_text(SHEET), count=10)).table
    return played(table, turn_taking.begin).table
