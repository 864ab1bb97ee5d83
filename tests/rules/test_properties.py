"""Random play: undo is exact, and a hidden NPC shows nothing."""

import random

import msgspec
import pytest

from bot.cards.characters.views import sheets as sheet_view
from bot.cards.checks import rolls as check_card
from bot.cards.checks.views import checks as check_view
from bot.cards.checks.views import group_rolls, skills
from bot.cards.combat import turn_card as turn_card_layout
from bot.cards.combat.views import map as map_view
from bot.cards.combat.views import options, turn_card
from bot.cards.table import views as status
from bot.formats import sheets
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, npcs, sessions, tables, waiting
from bot.rules.checks import assists, contests, focus, free_rolls
from bot.rules.combat import (
    actions,
    attacks,
    encounters,
    joining,
    movement,
    stances,
    turn_taking,
    vehicles,
)
from bot.rules.health import conditions, effects, harm
from bot.rules.model.checks import visible
from bot.rules.model.events import CheckChanged, GroupRolled
from bot.rules.model.log import Aside, Note, Past, Recap
from bot.rules.model.table import LASTING, Table
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import Viewer
from bot.runtime.moves import undo
from tests.dice import Loaded
from tests.rules.game import AS_GM, GM, M, T, V, equipped

NAMES = ["Vex", "Mara", "Guard 1", "Guard 2", "Van", "Lurker", "Lurk", "Zed", "Gaurd"]


def any_move(pick, g):
    """Give a random actor, move and arguments, legal or not."""
    name = pick.choice(NAMES)
    other = pick.choice(NAMES)
    player = pick.choice([V, M, T])
    card = pick.choice([*g.table.checks, 0])
    acting = g.table.encounters.get(g.channel)
    turn = g.table.characters[acting.turn.character].player if acting and acting.turn else None
    actor = pick.choice([V, M, T, turn or V, turn or V])
    players = [
        (checks.check, "Athletics", pick.choice([None, 8, 60])),
        (checks.check, "STR", 8, 0, pick.choice([None, True]), None, None, None, pick.random() < 0.3),
        (checks.answer, card),
        (focus.focus, pick.choice([None, player])),
        (focus.focus, None, pick.randrange(3)),
        (free_rolls.reveal,),
        (assists.assist, player),
        (attacks.attack, name),
        (movement.move, name, pick.random() < 0.5),
        (stances.defend, name),
        (stances.take_cover,),
        (actions.delay, "dawn"),
        (actions.trigger,),
        (vehicles.board, "Van"),
        (vehicles.leave,),
        (contests.oppose, "STR", name),
        (contests.start, "CHA", name),
        (contests.roll,),
        (contests.withdraw,),
        (joining.join,),
        (turn_taking.end_turn,),
        (characters.create, sheets.read_text(f"Name: {name}\nSTR 2, AGI 9, INT 3")),
        (characters.delete, name),
        (effects.add, name, "Dazed", 2, {"PD": -1}),
        (killswitch.choose, "never more again"),
        (killswitch.say, "never more again"),
        (waiting.set_away,),
    ]
    gms = [
        *[(turn_taking.end_turn,)] * 6,
        (checks.ask, "STR", 9, None, None, pick.random() < 0.5),
        (free_rolls.reveal,),
        (waiting.skip,),
        (killswitch.finish,),
        (killswitch.cancel,),
        (sessions.start,),
        (tables.configure, {"combat_base": pick.randrange(60)}),
        (npcs.add, "Guard"),
    ]
    lurking = [c.id for c in g.table.characters.values() if c.hidden]
    gms += [
        (harm.damage, pick.choice(["npcs", [*lurking, *g.table.active.values()], lurking]), "Body", 1),
        (conditions.add, pick.choice(["npcs", "Guard"]), "panic"),
        (movement.place, pick.choice(["Guard", "party", lurking]), pick.randrange(3)),
        (attacks.attack, pick.choice(["party", "Vex"]), None, 0, None, None, "PD", "Guard"),
        (attacks.attack, "npcs", "Bomb", 0, None, 0 if g.ruleset == "d12" else None, "PD", "Vex"),
        (checks.ask, "STR", 9, "npcs"),
        (stances.take_cover, None, "Guard"),
        (effects.add, lurking, "Dazed", 2, {"PD": -1}),
    ]
    players.append((attacks.attack, pick.choice(["npcs", "Guard", "Guard, Lurker"]), "Bomb"))
    if name[:4] not in ("Lurk", "Zed") and other[:4] not in ("Lurk", "Zed") and name != "Gaurd":
        gms += [(harm.damage, name, "Body", 6), (harm.heal, name, "Body", 9), (encounters.remove, name)]
        gms += [(attacks.attack, name, None, 0, None, None, "PD", other)] * (other != "Gaurd")
    return (actor, *pick.choice(players)) if pick.random() < 0.6 else (GM, *pick.choice(gms))


def random_game(ruleset, lurker="Lurker", sheet="AGI 8, END 3, Body 900", position=0):
    g = equipped("weapon Bomb: ranged area", ruleset=ruleset).gather(social=True)
    g.npc(count=3, together=True, hidden=True).do(GM, npcs.reveal, "Guard 1").do(GM, npcs.reveal, "Guard 2")
    g.npc("Van", "AGI 2, END 9", kind="vehicle")
    g.npc(lurker, sheet, hidden=True, initiative=8).do(GM, movement.place, lurker, position)
    return g.do(GM, turn_taking.begin)


def game_of(table):
    return {name: value for name, value in msgspec.structs.asdict(table).items() if name not in LASTING}


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("seed", range(8))
def test_any_move_followed_by_undo_gives_back_the_same_game(ruleset, seed):
    pick = random.Random(seed)
    g = random_game(ruleset)
    undone = 0
    for _ in range(250):
        before = g.table
        try:
            g.do(*any_move(pick, g))
        except RuleError:
            continue
        after = g.table
        assert msgspec.json.decode(msgspec.json.encode(after), type=Table) == after
        for check in (event.check for event in g.outcome.events if isinstance(event, CheckChanged)):
            assert check_card.card(check_view.view(after, check, AS_GM)).body
        assert turn_card_layout.card(g.turn_card(AS_GM)).body
        if g.outcome.snapshot is None:
            assert game_of(after) == game_of(before)
            continue
        assert not g.outcome.snapshot.phrases
        back = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
        assert game_of(back) == game_of(before)
        assert all(getattr(back, name) == getattr(after, name) for name in LASTING)
        undone += 1
    assert undone > 40


def shown_to_players(g, seed):
    pick = random.Random(seed)
    seen = []
    for number in range(120):
        move = any_move(pick, g)
        g.dice = Loaded(number)  # Dice that nobody sees must not shift the next.
        try:
            g.do(*move)
        except RuleError as error:
            seen += [str(error)] * (move[0] != GM)
            continue
        for event in g.outcome.events:
            if isinstance(event, Note):
                seen.append(event.read_by(Viewer(V)))
            elif isinstance(event, CheckChanged) and visible(event.check, Viewer(V)):
                seen.append(check_view.view(g.table, event.check, Viewer(V)))
            elif isinstance(event, GroupRolled) and not event.checks[0].private:
                seen.append(group_rolls.view(g.table, event.checks, Viewer(V)))
            elif isinstance(event, Recap) or (isinstance(event, Aside) and move[0] != GM):
                seen.append(event)
        play = g.play(V)
        seen += [turn_card.view(g.table, g.encounter, play.viewer), status.view(g.table, play.viewer)]
        seen += [turn_card.view(g.table, g.encounter, play.viewer, whole=False), options.lists(play)]
        seen.append(map_view.view(g.table, g.encounter, play.viewer))
        seen += [options.characters(play), skills.rollable(play, None), sheet_view.roster(play, npcs=True)]
    return seen


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("seed", range(6))
def test_a_hidden_npcs_name_sheet_and_position_change_nothing_that_a_player_sees(ruleset, seed):
    one = shown_to_players(random_game(ruleset), seed)
    other = shown_to_players(
        random_game(ruleset, "Zed", "STR 9, PER 30, Hexing 5 WLL, Body 500/999", -4), seed
    )
    assert one == other
