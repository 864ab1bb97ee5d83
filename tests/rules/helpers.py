"""Situations and queries that the tests of several subjects share."""

from functools import partial

from bot.formats import lineups as notation
from bot.formats import sheets
from bot.formats.sheets import read_text
from bot.rules.campaign import lineups
from bot.rules.checks import focus
from bot.rules.combat import attacks, queueing, turn_taking
from bot.rules.engine import lookup, targets
from bot.rules.gear import giving
from bot.rules.health import conditions
from bot.rules.killswitch import phrases
from bot.rules.model.encounter import Queued
from bot.rules.model.values import replace
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, T, V, equipped

GRENADE = "weapon Grenade: ranged 1d6 area"
PACK = (
    "item Medkit x3",
    'item Rope: +10 Athletics "Frayed"',
    "item Wand 2/3 per rest",
    "counter Credits 500",
    "weapon Dart: ranged x4",
    "weapon Pistol: ranged hit +5 ammo 2/6",
    "talent Calm: stress -5",
    "ability Ward: cost 1 Mind gives Warded (PD +2)",
)
ACCENTED_PHRASE = "Café au lait, don't wait"
OTHER_PHRASE = "orange goat piano"
DOG = read_text("STR 1, AGI 1, END 1")


def give(g, actor, *args, **options):
    return g.do(actor, giving.give, *args, vet=sheets.validate, **options)


def kill(g, name):
    g.table = g.do(GM, lambda play: play.put(g[name], dead=True)).table
    return g


def fight_in_a_thread():
    g = equipped("ability Mend: heals Body 3", "weapon Gun: ranged ammo 0/6", "item Vest: PD +1 stowed")
    g.at(THREAD).fight().do(GM, conditions.add, "Vex", "bleeding").do(GM, conditions.add, "Vex", "panic")
    return g.at(CHANNEL).pc(T, "Tam", "END 2, ability Mend: heals Body 3")


def adr_against(g, target, attacker="Guard", weapon=None):
    """The ADR of an attack, which is then thrown away."""
    table = g.table
    difficulty = g.do(GM, attacks.attack, target, weapon, character=attacker, dice=[1]).check.difficulty
    g.table = table
    return difficulty


def sheet_line(g, name, who="Vex"):
    return sheets.write_line(g.holding(who, name))


def numbered_sheets(name, count, text="STR 1"):
    return tuple(replace(read_text(text), name=f"{name} {n}") for n in range(count))


def bearer_name(g, player):
    found = phrases.bearer(g.table, player, g.table.phrases[player])
    return found and found.name


def active_name(g, player):
    character = lookup.active(g.table, player)
    return character and character.name


def afflict(g, kind, who="Vex", rank=None):
    return g.do(GM, conditions.add, who, kind, rank)


def calm_d12():
    return Game("d12").do(V, focus.choose_offers, "never").do(M, focus.choose_offers, "never")


def effect_names(g, who="Vex"):
    return [effect.name for effect in g[who].effects]


def owed_saves(g):
    return [stake for stake, _ in g.turn_card().mover.owed]


def squad(count=3, g=None, **options):
    """The guards have the turn, after Vex and Mara."""
    return (g or Game()).gather().npc(count=count, together=True, **options).do(GM, turn_taking.begin).next(2)


def changing(text):
    return partial(sheets.read_modifiers, text)


def queued(g=None, **order):
    """Mara has queued an attack on the guard, on Vex's turn."""
    return (g or Game()).fight().do(M, queueing.queue, "Guard", Queued((), **order))


def found(g, text, user=GM):
    return [who.name for who in targets.find(g.play(user), text)]


def npc_names(g):
    return [who.name for who in g.table.characters.values() if who.npc]


def start_prepared(g, typed, answer=()):
    g.do(GM, lineups.prepare, "Fight", notation.read(typed, g.table.saved))
    return g.do(GM, lineups.start, "Fight", answer=answer)
