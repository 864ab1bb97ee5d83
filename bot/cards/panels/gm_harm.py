"""The forms with which a GM hurts, heals and gives effects, and the page that takes effects off."""

from bot.cards.checks.views.skills import askable
from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, back, lines
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Box, Choice, Field, FieldForm, Menu, choices, open_menu
from bot.cards.common.sentences import LASTS, full_name
from bot.cards.panels import who
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.harm import COURSES, MAX_RANK, Condition, Until
from bot.rules.model.names import MAX_NAME, counted
from bot.rules.model.stats import DEFENCES, STATS, TRACKS, Track
from bot.rules.model.traits import CHECKS

WHO = "Who"
DEED = "Hurt or heal"
AMOUNT = "How much"
TRACK = "Track"
CONDITION = "Condition"
RANK = "How strong"
NAME = "Name"
CHANGES = "What it changes"
LASTING = "How long"

HURT = "Hurt"
HEAL = "Heal"
HEAL_FULLY = "Heal everything"

DURATIONS: dict[str, tuple[int | None, Until | None]] = {
    "Until you take it off": (None, None),
    **{words.capitalize(): (None, until) for until, words in LASTS.items()},
    **{counted(rounds, "round"): (rounds, None) for rounds in (*range(1, 11), 15, 20)},
}
"""The choices of how long an effect lasts, each with its rounds and what else ends it."""


def hurt_form(play: Play) -> FieldForm:
    deeds = [Choice(HURT), Choice(HEAL), Choice(HEAL_FULLY, "Every track goes back to its maximum")]
    fields: list[Field] = [
        who.menu(play, WHO),
        Menu(DEED, deeds, [HURT]),
        Box(AMOUNT, placeholder="5, or 2d6+1", required=False, hint="Dice are rolled once, for everyone"),
        Menu(TRACK, choices(TRACKS), [Track.BODY]),
    ]
    return FieldForm("Hurt or heal", Action.GM_HURT(), fields)


def effects(play: Play, page: int = 0) -> Card:
    """Offer the three kinds of new effect, and every effect that can be taken off, the closest first."""
    table = play.table
    bearers = [(name, c) for name, c in lookup.known(table, play.viewer).items() if c.effects and not c.dead]
    bearers.sort(key=lambda bearer: lookup.distance(table, bearer[1], play.channel))
    borne = {
        f"{bearer.id}:{key(effect.name)}": f"{name}: {effect.name}"
        for name, bearer in bearers
        for effect in bearer.effects
    }
    options = [(label, value) for value, label in borne.items()]
    body = lines(
        "### Effects",
        "-# **Condition** is Bleeding, Burning, Stun or Panic.",
        "-# **Bonus or penalty** changes checks, a defense or a stat.",
        "-# **Damage each turn** is for poison or acid.",
        None if options else "-# Nobody has an effect to take off.",
    )
    new = [
        Button("Condition", Action.GM_CONDITION()),
        Button("Bonus or penalty", Action.GM_MODIFIER()),
        Button("Damage each turn", Action.GM_POISON()),
    ]
    taking_off = long_menu("Take one off…", Action.GM_LIFT(), options, Action.GM_EFFECT(), page)
    return Card(body, rows=[new, *taking_off, [back(Action.GM)]])


def condition_form(play: Play) -> FieldForm:
    ranks = choices(str(rank) for rank in range(1, MAX_RANK + 1))
    fields: list[Field] = [
        who.menu(play, WHO),
        Menu(CONDITION, [Choice(kind, _how_it_ends(kind)) for kind in Condition]),
        Menu(RANK, ranks, ["1"], hint="For Bleeding, the number of wounds. Stun is always 1."),
    ]
    return FieldForm("Give a condition", Action.GM_CONDITION(), fields)


def _how_it_ends(kind: Condition) -> str:
    course = COURSES[kind]
    if course.recovery:
        return f"It lasts until they recover with {full_name(course.recovery.skill)}"
    stats = course.save.stats if course.save else ()
    return f"They save with {' or '.join(map(full_name, stats))} each turn"


def changeable(play: Play) -> dict[str, str]:
    """Map the words for each thing that an effect can change to its name in the rules."""
    names = [*DEFENCES, *STATS, *(option.name for option in askable(play))]
    return {"All checks": CHECKS} | {full_name(name): str(name) for name in names}


def modifier_form(play: Play) -> FieldForm:
    example = -2 * play.ruleset.rank_scale if play.ruleset.rolls_damage else -1
    unit = "" if play.ruleset.rolls_damage else " For a check or a skill, it is a number of dice."
    fields: list[Field] = [
        who.menu(play, WHO),
        Box(NAME, placeholder="Dazed", limit=MAX_NAME),
        open_menu(Menu(CHANGES, choices(changeable(play)), ["All checks"], several=True)),
        Box(AMOUNT, placeholder=str(example), limit=5, hint=f"Below 0 is a penalty.{unit}"),
        _duration(),
    ]
    return FieldForm("A bonus or a penalty", Action.GM_MODIFIER(), fields)


def poison_form(play: Play) -> FieldForm:
    fields: list[Field] = [
        who.menu(play, WHO),
        Box(NAME, "Poisoned", limit=MAX_NAME),
        Box(AMOUNT, placeholder="2, or 1d6", hint="The Body that they lose as each of their turns starts"),
        _duration(),
    ]
    return FieldForm("Damage each turn", Action.GM_POISON(), fields)


def _duration() -> Menu:
    return Menu(LASTING, choices(DURATIONS), [next(iter(DURATIONS))])
