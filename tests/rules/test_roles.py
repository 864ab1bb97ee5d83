"""Every move against every role. A row names who may make a move, and how the rest are refused."""

import ast
import inspect
import re
from copy import copy
from functools import cache, reduce
from importlib import import_module
from pathlib import Path

import pytest

import bot
from bot.formats.sheets import read_text
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, editing, erasure, npcs, sessions, tables, waiting, waits
from bot.rules.checks import assists, contests, focus, free_rolls, lifecycle
from bot.rules.combat import (
    actions,
    attacks,
    encounters,
    joining,
    movement,
    stances,
    surprise,
    turn_taking,
    vehicles,
)
from bot.rules.engine import undo
from bot.rules.health import effects, harm, lapses
from bot.rules.model.log import Entry, Note, Past
from bot.rules.model.values import RuleError
from tests.dice import Loaded
from tests.rules import situations as at
from tests.rules.game import CHANNEL, GM, VEX, M, T, V
from tests.rules.situations import PHRASE

USERS = {"gm": GM, "owner": V, "other": M, "stranger": T, "manager": T}
ALLOWED = None
NOT_GM = r"^Only the GM can "


def only(*allowed, rest, **refusals):
    return {role: ALLOWED if role in allowed else refusals.get(role, rest) for role in USERS}


ANYONE = dict.fromkeys(USERS, ALLOWED)
GM_ONLY = only("gm", rest=NOT_GM)
GM_OR_MANAGER = only("gm", "manager", rest=NOT_GM)
VEXS = only("gm", "owner", rest="^Vex is not your character")
VEXS_DICE = only("gm", "owner", rest="^These are Vex's dice")
VEXS_CONTEST = only("gm", "owner", rest="^This contest is between Vex and Guard")
VEXS_PHRASE = only("owner", rest="^You have no phrase")
NOT_VEX = "^Nobody else here is still to roll"
NO_CHARACTER = "^You have no active character"
NAME_ONE = "^Name who this is for"
SHEET = read_text(f"{VEX}, Stealth 3")


def card(g):
    return g.check


def card_id(g):
    return g.check.id


def seat_id(g):
    return g.check.seats[0].id


def turn_id(g):
    return g.encounter.turn.id


def wait_id(g):
    return next(waits.waits(g.table)).id


def dealer(g):
    return lambda: PHRASE


def vexs_move(*, sealed=False, later=()):
    entry = Entry(V, CHANNEL, 0, (Note("Vex ducks."),), sealed)
    return lambda g: Past(entry, undo.image(g.table), later)


def row(situation, roles, move, *args, **options):
    """An argument that is a function is called with the game, for what only the game knows."""
    name = f"{move.__module__.removeprefix('bot.rules.')}.{move.__name__}-{situation.__name__}"
    return pytest.param(situation, roles, move, args, options, id=name)


TABLE = [
    row(at.calm, only("gm", rest="^This table already has a GM"), tables.setup),
    row(at.orphaned, only("manager", rest="GM has left.*Manage Channels"), tables.setup),
    row(at.calm, GM_ONLY, tables.configure, {"combat_base": 40}),
    row(at.calm, GM_OR_MANAGER, tables.set_gm, M, "add"),
    row(at.orphaned, only("manager", rest="^Only a GM can .*Manage Channels"), tables.set_gm, M, "add"),
    row(at.calm, GM_ONLY, tables.require_deletable),
    row(at.orphaned, only("manager", rest="^Only a GM can .*Manage Channels"), tables.require_deletable),
    row(at.calm, GM_ONLY, tables.require_rescuable, lambda g: Past(Entry(GM, 0, 0, ()), g.table)),
    row(at.calm, GM_ONLY, tables.rescue, lambda g: Past(Entry(GM, 0, 0, ()), g.table)),
    row(at.calm, ANYONE, tables.require_separable),
    row(at.asked, only("gm", "manager", rest="ask the GM or someone with Manage"), tables.require_separable),
    row(at.calm, GM_ONLY, tables.offer_import, lambda g: g.table),
    row(at.offered_import, GM_ONLY, tables.accept_import, lambda g: g.table.staged.serial),
    row(at.offered_import, GM_ONLY, tables.decline_import, lambda g: g.table.staged.serial),
    row(at.between_sessions, GM_ONLY, sessions.start),
    row(at.calm, GM_ONLY, sessions.end),
    row(at.calm, GM_ONLY, sessions.set_stress, True),
    row(at.fighting, ANYONE, erasure.abandon),
    row(at.calm, ANYONE, erasure.forget),
    row(at.calm, ANYONE, waiting.set_away),
    row(at.asked, ANYONE, waiting.awaited, wait_id),
    row(at.asked, GM_ONLY, waiting.skip),
    row(at.fighting, GM_ONLY, waiting.skip, wait_id=wait_id),
    row(at.asked, GM_ONLY, waiting.roll_for, wait_id),
    row(at.calm, only("gm", "owner", rest="^You can undo only your own"), undo.restore, vexs_move()),
    row(
        at.calm,
        only("gm", rest="^You can undo only your own", owner="only the GM can undo it"),
        undo.restore,
        vexs_move(sealed=True),
    ),
    row(
        at.calm,
        ANYONE | {"other": "(?s)^Your latest move cannot be undone.*only your own"},
        undo.require_latest,
        vexs_move(later=(Entry(M, CHANNEL, 1, ()),)),
    ),
]
CHARACTERS = [
    row(at.calm, ANYONE, characters.create, read_text("Name: Tam, STR 2")),
    row(at.calm, ANYONE, characters.free_name, "Tam"),
    row(at.calm, only("gm", "stranger", "manager", rest="^You already play"), characters.adopt),
    row(at.calm, only("owner", rest="^Vex is not your character"), characters.use, "Vex"),
    row(at.calm, GM_ONLY, characters.fate, "Vex", True),
    row(at.calm, VEXS, characters.delete, "Vex"),
    row(at.calm, only("gm", rest="^Guard is not your character"), characters.delete, "Guard"),
    row(at.calm, only("owner", rest="^There is already a Vex"), editing.load, read_text(f"Name: Vex, {VEX}")),
    row(at.calm, VEXS, editing.revise, "Vex", SHEET),
    row(at.calm, VEXS, editing.merge, "Vex", SHEET),
    row(at.calm, VEXS, editing.edit, "Vex", SHEET),
    row(at.calm, GM_ONLY, npcs.add, "Guard"),
    row(at.calm, GM_ONLY, npcs.reveal, "Ghost"),
    row(at.calm, GM_ONLY, npcs.remove, "Guard"),
    row(at.calm, GM_ONLY, npcs.remove_sheet, "Guard"),
    row(at.opened, GM_ONLY, npcs.bring_in, ["Guard"]),
    row(at.opened, ANYONE, npcs.idle),
    row(at.hurt, VEXS, harm.damage, "Vex", "Body", 1),
    row(at.hurt, VEXS, harm.heal, "Vex", "Body", 1),
    row(at.calm, ANYONE, harm.require_undoomed, lambda g: g["Vex"]),
    row(at.hurt, VEXS, effects.add, "Vex", "Dazed", 2, {"PD": -1}),
    row(at.hurt, VEXS, effects.remove, "Vex", "Braced"),
    row(at.calm, GM_ONLY, lapses.hear),
]
CHECKS = [
    row(at.calm, ANYONE, checks.check, "Athletics"),
    row(at.calm, VEXS, checks.check, "Athletics", character="Vex"),
    row(at.calm, only("gm", rest="^Guard is not your character"), checks.check, "STR", character="Guard"),
    row(at.calm, only("gm", rest="^There is no character called"), checks.check, "STR", character="Ghost"),
    row(at.calm, GM_ONLY, checks.ask, "Athletics", 60),
    row(at.asked, ANYONE, checks.rollable, card),
    row(at.asked, only("gm", "owner", rest="^This card is for Vex"), checks.answer, card_id),
    row(at.asked, only("gm", "owner", rest="^This card is for Vex"), checks.answer, card_id, seat_id),
    row(at.asked, ANYONE, lifecycle.open_check, card_id),
    row(at.rolled_in_private, only("gm", "owner", rest="^That check is over"), lifecycle.open_check, card_id),
    row(at.calm, only("gm", "other", rest="^Mara is not your character"), assists.assist, V, None, "Mara"),
    row(at.helped, only("gm", "owner", "other", rest="^No help is waiting between you"), assists.withdraw, V),
    row(at.asked, ANYONE | {"owner": NOT_VEX}, assists.helpable, card_id),
    row(
        at.asked,
        only("other", rest=NO_CHARACTER, gm=NAME_ONE, owner=NOT_VEX),
        assists.assist_on_card,
        card_id,
        V,
    ),
    row(at.calm, VEXS, contests.oppose, "Athletics", "Guard", character="Vex"),
    row(at.calm, VEXS, contests.start, "Athletics", "Guard", character="Vex"),
    row(at.contesting, VEXS, contests.roll, "Vex"),
    row(at.contesting, VEXS_CONTEST, contests.roll, None, card_id),
    row(at.contesting, VEXS, contests.withdraw, "Vex"),
    row(at.contesting, VEXS_CONTEST, contests.withdraw, None, card_id),
    row(at.failed, only("owner", rest="^There is no automatic failure to cancel"), focus.focus),
    row(at.failed, ANYONE, focus.focus, V),
    row(at.failed, ANYONE, focus.rescue, seat_id),
    row(at.paused, VEXS_DICE, focus.focus, V, 1),
    row(at.paused, VEXS_DICE, focus.settle, seat_id, 1),
    row(at.paused, VEXS_DICE, focus.paused_roll, seat_id),
    row(at.paused, VEXS_DICE, focus.paused_seat, card),
    row(at.calm, ANYONE, free_rolls.throw, at.throw_of(V), False),
    row(at.rolled_in_private, only("owner", rest="^You have nothing to reveal"), free_rolls.reveal),
    row(at.rolled_in_private, only("gm", "owner", rest=NOT_GM), free_rolls.reveal, card_id),
    row(at.asked_in_secret, GM_ONLY, free_rolls.reveal, card_id),
    row(
        at.thrown_in_private,
        only("owner", rest="older than your last"),
        free_rolls.reveal,
        lambda g: g.table.throws[0].id,
    ),
]
ENCOUNTERS = [
    row(at.calm, GM_ONLY, encounters.start),
    row(at.opened, ANYONE, encounters.current, lambda g: g.encounter.id),
    row(at.fighting, GM_ONLY, encounters.remove, "Vex"),
    row(at.fighting, GM_ONLY, encounters.end),
    row(at.opened, VEXS, joining.join, None, "Vex"),
    row(at.opened, only("owner", "other", rest=NO_CHARACTER, gm=NAME_ONE), joining.joiner),
    row(at.gathered, GM_ONLY, surprise.roll, "players"),
    row(at.gathered, GM_ONLY, turn_taking.begin),
    row(at.fighting, ANYONE, turn_taking.require_turn, turn_id),
    row(at.fighting, only("gm", "owner", rest="^It is Vex's turn. Wait"), turn_taking.acting, turn_id),
    row(at.fighting, only("gm", "owner", rest="not yours to end"), turn_taking.end_turn),
    row(at.fighting, GM_ONLY, movement.place, "Vex", 2),
    row(at.fighting, GM_ONLY, movement.let_go, "Vex"),
    row(at.fighting, VEXS, movement.move, "Guard", True, "Vex"),
    row(at.fighting, VEXS, attacks.attack, "Guard", character="Vex"),
    row(at.fighting, VEXS, actions.delay, "the door opens", "Vex"),
    row(at.delaying, ANYONE, actions.delayed),
    row(at.delaying, VEXS, actions.trigger, "Vex"),
    row(at.delaying, only("gm", "owner", rest=NO_CHARACTER, other="^Mara is holding no"), actions.trigger),
    row(at.fighting, VEXS, actions.change_initiative, 3, "Vex"),
    row(at.fighting, VEXS, actions.ability, "Second Wind", "Vex"),
    row(at.fighting, VEXS, actions.other, "reload", "Vex"),
    row(at.fighting, VEXS, stances.defend, "Guard", "Vex"),
    row(at.fighting, VEXS, stances.take_cover, None, "Vex"),
    row(at.fighting, GM_ONLY, stances.take_cover, 6, "Vex"),
    row(at.covered, VEXS, stances.expose, "Vex"),
    row(at.fighting, VEXS, stances.dodge, "Short", "Vex"),
    row(at.fighting, VEXS, vehicles.board, "Truck", "Vex"),
    row(at.covered, VEXS, vehicles.leave, "Vex"),
]
KILL_SWITCH = [
    row(at.calm, GM_ONLY, killswitch.deal, dealer, V),
    row(at.calm, only("gm", "owner", rest="^That offer is for"), killswitch.renew, dealer, V),
    row(at.calm, ANYONE, killswitch.choose, PHRASE),
    row(at.armed, VEXS_PHRASE, killswitch.rebind, "Vex"),
    row(at.armed, VEXS_PHRASE, killswitch.share, M),
    row(at.armed, VEXS_PHRASE, killswitch.say, PHRASE),
    row(at.armed, VEXS_PHRASE, killswitch.fire, lambda g: g.table.phrases[V].id),
    row(at.doomed, GM_ONLY, killswitch.finish),
    row(at.doomed, GM_ONLY, killswitch.cancel),
]
ROWS = [*TABLE, *CHARACTERS, *CHECKS, *ENCOUNTERS, *KILL_SWITCH]


@cache
def arranged(situation):
    return situation()


def refusal(situation, role, move, args, options):
    g = copy(arranged(situation))
    g.dice = Loaded()
    args = [value(g) if callable(value) else value for value in args]
    options = {name: value(g) if callable(value) else value for name, value in options.items()}
    if "manager" in inspect.signature(move).parameters:
        options["manager"] = role == "manager"
    try:
        g.do(USERS[role], move, *args, **options)
    except RuleError as error:
        return str(error)
    return ALLOWED


@pytest.mark.parametrize(("situation", "roles", "move", "args", "options"), ROWS)
def test_who_may_make_a_move(situation, roles, move, args, options):
    found = {}
    for role, expected in roles.items():
        said = refusal(situation, role, move, args, options)
        found[role] = expected if expected and said and re.search(expected, said) else said
    assert found == roles


def rules_named_in(path):
    """Give what a file names from the rules, as `move` or as `module.move`."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    imported = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("bot.rules."):
            source = __import__(node.module, fromlist=[alias.name for alias in node.names])
            imported |= {alias.asname or alias.name: getattr(source, alias.name) for alias in node.names}
        elif isinstance(node, ast.Import):
            for alias in (alias for alias in node.names if alias.name.startswith("bot.rules")):
                module = import_module(alias.name)
                imported |= {alias.asname: module} if alias.asname else {"bot": bot}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            if first in imported:
                yield reduce(lambda owner, name: getattr(owner, name, None), rest, imported[first])


def test_every_move_that_a_cog_or_the_runtime_names_has_a_row():
    root = Path(bot.__file__).parent
    named = {
        value
        for path in (*root.glob("cogs/**/*.py"), *root.glob("runtime/**/*.py"))
        for value in rules_named_in(path)
        if inspect.isfunction(value) and next(iter(inspect.signature(value).parameters), None) == "play"
    }
    assert {checks.check, stances.expose, killswitch.fire, lapses.hear} <= named
    rowless = named - {each.values[2] for each in ROWS}
    assert {f"{move.__module__}.{move.__name__}" for move in rowless} == {
        "bot.rules.moves.make",
        "bot.rules.campaign.tables.seclude",
    }
