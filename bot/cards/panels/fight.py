"""The Fight page of `/gm`: the ways to start an encounter, or the controls of the one that is open."""

from collections.abc import Sequence
from enum import StrEnum

from bot.cards.checks.views import skills
from bot.cards.combat import lineups as danger_cards
from bot.cards.combat.views import danger
from bot.cards.common import card
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, back, lines, primary
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Box, Choice, Field, FieldForm, Menu, choices, open_menu
from bot.cards.common.sentences import full_name
from bot.cards.common.text import escape
from bot.cards.panels import foe_fields, npcs, who
from bot.cards.panels.views import npcs as npc_view
from bot.rules.campaign import lineups
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import MAX_NAME, listed
from bot.rules.model.values import replace

AMBUSH = Choice("An ambush", "The party is surprised, and does not act in round 1")
TITLE = Box("A name for the scene", limit=MAX_NAME, required=False, hint="Everyone sees it")
STORY = Box("What is happening", limit=encounters.MAX_STORY, required=False, hint="Everyone sees it")
POSITION = Box("Steps from the start", placeholder="2", limit=5, hint="1 apart is Short, 2 Medium and 4 Long")
WHOM = "Who"
RIVAL = "Against whom"
SKILL = "They roll"
RIVAL_SKILL = "The other side rolls"
WINNERS = "Who won"


class Step(StrEnum):
    """What one press does to the open encounter."""

    BEGIN = "begin"
    END = "end"
    WEIGH = "weigh"
    NPCS_SURPRISE = "npcs"
    PARTY_SURPRISES = "party"
    NPCS_SNEAK = "npcs_roll"
    PARTY_SNEAKS = "party_roll"


_DECLARED = [("The party is surprised", Step.NPCS_SURPRISE), ("The NPCs are surprised", Step.PARTY_SURPRISES)]
_ROLLED = [("Roll: the NPCs sneak up", Step.NPCS_SNEAK), ("Roll: the party sneaks up", Step.PARTY_SNEAKS)]


def page(play: Play) -> Card:
    encounter = play.table.encounters.get(play.channel)
    return _controls(play, encounter) if encounter else _ways_to_start(play)


def _ways_to_start(play: Play) -> Card:
    body = lines(
        "### Fight",
        "Start a fight or an ambush now, with stock NPCs or your own.",
        "-# **Social** starts a battle of words.",
        "-# **Build one** saves a fight for later, and says how dangerous it is.",
    )
    starts = [primary("Start a fight", Action.FIGHT_START()), Button("Social", Action.FIGHT_SOCIAL())]
    prepared = [(name, name) for name in sorted(lineups.on_offer(play), key=str.casefold)]
    menus = long_menu("A prepared encounter…", Action.LINE_UP(0), prepared, Action.GM_FIGHT())
    return Card(body, rows=[starts, *menus, [Button("Build one", Action.LINE_UP_ADD("")), back(Action.GM)]])


def _controls(play: Play, encounter: Encounter) -> Card:
    present = [play.table.characters[key] for key in encounter.combatants]
    party = [escape(each.name) for each in present if not each.npc]
    kind = "Social encounter" if encounter.social else "Fight"
    stage = f"round {encounter.round}" if encounter.round else "joining"
    surprised = "The NPCs are surprised." if encounter.surprised == "npcs" else "The party is surprised."
    body = lines(
        f"### {escape(encounter.title) or kind} · {stage}",
        listed(party, most=6) or "No player is in yet. They tap **Join** on its card.",
        *npcs.listing(npc_view.rows(play, present)),
        f"-# {surprised}" if encounter.surprised and encounter.round <= 1 else None,
    )
    step = Action.FIGHT_STEP(encounter.id)
    rows: list[Sequence[Button] | Select] = []
    adding = [Button("Add NPCs", Action.NPCS_ADD(""))]
    if not encounter.round:
        button = primary if party else Button
        adding.insert(0, button("Begin round 1", f"{step}:{Step.BEGIN}"))
        rows.append(
            Select("Surprise…", step, _DECLARED if encounter.surprise_rolled else _DECLARED + _ROLLED)
        )
    jobs = [
        Button("Place", Action.FIGHT_PLACE(encounter.id)),
        Button("Contest", Action.FIGHT_CONTEST(encounter.id)),
    ]
    if not encounter.social:
        jobs.append(Button("Danger", f"{step}:{Step.WEIGH}"))
    needs_winner = encounter.social and encounter.combatants and not encounter.winners
    ending = Action.FIGHT_WINNER(encounter.id) if needs_winner else f"{step}:{Step.END}"
    return Card(body, rows=[adding, *rows, jobs, [card.danger("End it", ending), back(Action.GM)]])


def verdict(play: Play) -> Card:
    """Say how dangerous the open encounter is."""
    return replace(danger_cards.card(danger.of_encounter(play)), rows=[[back(Action.GM_FIGHT)]])


def start_form(play: Play) -> FieldForm:
    fields: list[Field] = [
        foe_fields.who(play, required=False, joining=True),
        foe_fields.COUNT,
        foe_fields.CALLED,
        foe_fields.how(AMBUSH),
        STORY,
    ]
    return FieldForm("Start a fight", Action.FIGHT_START(), fields)


def social_form(play: Play) -> FieldForm:
    fields: list[Field] = [
        TITLE,
        STORY,
        foe_fields.who(play, required=False, joining=True),
        foe_fields.COUNT,
        foe_fields.CALLED,
    ]
    return FieldForm("Start a social encounter", Action.FIGHT_SOCIAL(), fields)


def taking_part(play: Play) -> who.Fits:
    return lambda character: character.id in play.encounter.combatants


def place_form(play: Play, encounter: int) -> FieldForm:
    encounters.current(play, encounter)
    whom = who.menu(play, WHOM, fits=taking_part(play))
    return FieldForm("Place people", Action.FIGHT_PLACE(encounter), [whom, POSITION])


def contest_form(play: Play, encounter: int) -> FieldForm:
    encounters.current(play, encounter)
    sides = who.menu(play, WHOM, several=False, fits=lambda each: play.table.up(each) and not each.hidden)
    offered = choices(full_name(option.name) for option in skills.askable(play))
    fields = [
        sides,
        open_menu(Menu(SKILL, offered)),
        replace(sides, label=RIVAL),
        open_menu(Menu(RIVAL_SKILL, offered, required=False, hint="Leave it empty for the same")),
    ]
    return FieldForm("Start a contest", Action.FIGHT_CONTEST(encounter), fields)


def winner_form(play: Play, encounter: int) -> FieldForm:
    encounters.current(play, encounter)
    winners = who.menu(play, WINNERS, fits=taking_part(play))
    optional = replace(winners, chosen=(), required=False, hint="Each regains 1 Mind. It may be nobody.")
    return FieldForm("End the encounter", Action.FIGHT_WINNER(encounter), [optional])
