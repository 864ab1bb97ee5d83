"""One random thing that someone at the table might do, sensible more often than not."""

import re

from bot.cards.common.actions import Action
from bot.rules.model.names import unnumbered
from tests.scenes.random_play import cast, panels
from tests.scenes.random_play.screen import Control

TRAITS = ["STR", "CHA", "Athletics", "Charm"]
ABILITIES = ["Mend", "Dazzle", "Overload"]
ITEMS = ["Vest", "Rope", "Ration", "Pistol", "Knife", "Charges"]
CONDITIONS = ["bleeding", "burning", "stun", "panic"]
UNTIL = ["encounter", "rest"]
KINDS = ["person", "person", "animal", "animal", "machine", "spirit", "vehicle", "object"]
TYPED = {
    Action.TYPED: ["3", "7", "Reload", "the door opens"],
    Action.MOVED: ["7>8", "6>8", "5>8, 7>8", "11>12"],
}
NAMING = {"target", "against", "character", "who", "to", "npcs", "name", "item"}
SHEETS = ["STR 2, AGI 6", "STR banana", "Body 3/9", "END 1, INT 4, PER 3, WIS 2, Athletics 2"]


async def take_one(g):
    place = g.pick.choice([*g.places, *(p for p in g.places * 2 if p.id in g.table.encounters)])
    weights = {press: 30, take_turn: 24, play: 14, referee: 14, run_encounter: 8, whisper: 5}
    weights |= {change_cast: 5, manage_npcs: 4, use_panel: 12}
    random_action = g.pick.choices([*weights, restart], [*weights.values(), 0.4])[0]
    await random_action(g, place)


async def press(g, place):
    """Press something, mostly on a new card or the turn card, and mostly go where it leads."""
    cards = g.screen.live(place.id)
    chance = g.pick.random()
    turn_card = g.screen.turn_card(place.id)
    if chance < 0.4 and turn_card:
        card = turn_card
    elif cards := [card for card in cards if card.reader != g.guest.id]:
        card = g.pick.choice(cards if chance > 0.85 else cards[-4:])
    else:
        return
    person = g.people.get(card.reader) or (_mover(g, place) if card is turn_card else _anyone(g))
    await follow(g, await g.press(person, card, g.pick.choice(card.controls)))


async def follow(g, step, most=4):
    person = g.people[step.user]
    for _ in range(most):
        menus = [card for card in step.cards if card.reader == person.id and card.controls]
        if g.pick.random() < 0.6 / most or not (step.form or menus):
            return
        if step.question and g.pick.random() < 0.8:
            step = await g.press(person, step.question, g.pick.choice(step.question.having(Action.ANSWER)))
        elif step.form and panels.has_fields(g, step.form):
            step = await g.submit(step, panels.answers(g, step.form))
        elif step.form:
            kind = Control(step.form["custom_id"], "").kind
            step = await g.fill(step, g.pick.choice(TYPED.get(kind, SHEETS)))
        else:
            step = await g.press(person, menus[-1], g.pick.choice(menus[-1].controls))


async def use_panel(g, place):
    """Open a panel, and wander through its pages."""
    person = g.pick.choice([g.gm, g.gm, *g.players])
    opened = await g.send(person, place, "gm" if person is g.gm else "player")
    await follow(g, opened, most=8)


async def take_turn(g, place):
    pick = g.pick.choice
    other = _someone(g, place)
    await _one_of(
        g,
        _mover(g, place),
        place,
        *[("attack", {"target": other, "defense": pick(["pd", "pd", "md", "sd"])})] * 4,
        *[("attack", {"target": _several(g, place), **pick([{}, {"weapon": "Grenade"}])})] * 2,
        *[("encounter next", {})] * 4,
        *[("act delay", {"until": "the door opens"}), ("act trigger", {}), ("contest roll", {})] * 2,
        ("check", {"what": pick(TRAITS), "private": g.pick.random() < 0.3}),
        ("roll", {"dice": "d20+STR"}),
        ("oppose", {"what": pick(TRAITS), "against": other}),
        ("contest start", {"what": pick(TRAITS), "against": other}),
        ("act move", {"target": other, "direction": pick(["toward", "away"])}),
        ("act defend", {"against": other}),
        ("act board", {"vehicle": _someone(g, None, kind="vehicle")}),
        (pick(["act cover", "act leave", "act expose"]), {}),
        *[("act ability", {"name": pick(ABILITIES), "target": pick([other, other, "party"])})] * 3,
        (pick(["act save", "act recover", "act reload"]), {}),
        ("act draw", {"weapon": "Knife"}),
        ("act aid", {"target": other}),
    )


async def play(g, place):
    pick = g.pick.choice
    person = g.pick.choice(g.players)
    other = _someone(g, place)
    own = pick([c.name for c in cast.owned(g, person)] or ["Nobody"])
    if g.pick.random() < 0.1:
        await g.suggest(
            person, place, *pick([("attack", "target"), ("log", "character"), ("npc add", "name")])
        )
        return
    await _one_of(
        g,
        person,
        place,
        ("check", {"what": pick(TRAITS), "difficulty": _difficulty(g), "private": g.pick.random() < 0.3}),
        ("check", {"what": pick(TRAITS)}),
        ("check", {"what": pick(TRAITS), "difficulty": _difficulty(g), "blind": True, "reason": "a hunch"}),
        ("roll", {"dice": "2d6", "blind": True}),
        *[("attack", {"target": pick([other, other, _several(g, place)]), "queue": True})] * 2,
        ("contest start", {"what": pick(TRAITS), "against": other, "character": own}),
        ("assist", {"player": pick(g.players).actor}),
        ("encounter join", {"character": own}),
        ("character use", {"character": own}),
        ("character show", {"character": other}),
        (pick(["damage", "heal"]), {"target": own, "amount": pick(["1", "1d6"])}),
        ("check", {"what": "Athletics", "difficulty": _difficulty(g), "using": pick(["Climber", "Rope"])}),
        ("character set", {"changes": pick([*cast.KITS, "END +1", "END -1", "remove Vest"])}),
        ("counter", {"name": pick(["Charges", "Credits"]), "amount": pick([-1, 2])}),
        ("item give", {"item": pick(ITEMS), "to": other}),
        ("item equip", {"item": pick(ITEMS), "on": g.pick.random() < 0.5}),
        (
            "effect add",
            {"target": own, "name": pick(["Dazed", "Sick"]), "change": pick(["+1 END", "+1 STR"])},
        ),
        ("effect remove", {"target": own, "name": pick(["Dazed", "Sick"])}),
        ("act fortitude", {"amount": pick([1, 2])}),
        ("focus", {"offers": pick(["always", "failing", "never"])}),
        ("log", {"download": g.pick.random() < 0.5}),
        (pick(["undo", "focus", "reveal", "act trigger", "contest roll", "contest withdraw"]), {}),
        (pick(["away", "status", "npc list", "character list", "encounter show", "character edit"]), {}),
    )


async def referee(g, place):
    pick = g.pick.choice
    who = _someone(g, place)
    several = _several(g, place)
    track = pick(["body", "body", "mind", "soul"])
    hurt = [
        (c, t)
        for c in g.table.characters.values()
        for t in ("Body", "Mind", "Soul")
        if c.maximum(t) > 0 >= c.track(t)
    ]
    patient, wound = pick([(c.name, t.lower()) for c, t in hurt] or [(who, track)])
    borne = [(c.name, effect.name) for c in g.table.characters.values() for effect in c.effects]
    bearer, effect = pick(borne or [(who, "Bleed")])
    await _one_of(
        g,
        g.gm,
        place,
        *[("undo", {})] * 4,
        *[("heal", {"target": patient, "amount": pick(["2", "50", "full"]), "track": wound})] * 3,
        ("damage", {"target": who, "amount": pick(["2", "2d6", "40"]), "track": track}),
        ("ask", {"what": pick(TRAITS), "difficulty": _difficulty(g), "secret": g.pick.random() < 0.4}),
        ("ask", {"what": pick(TRAITS), "difficulty": _difficulty(g), "who": who}),
        ("ask", {"what": "STR or Charm", "difficulty": _difficulty(g), "goal": 4, "who": several}),
        ("ask", {"what": pick(TRAITS), "difficulty": _difficulty(g), pick(["goal", "needs"]): 2}),
        ("attack", {"target": who, "character": _someone(g, place)}),
        ("attack", {"target": several, "character": unnumbered(_someone(g, place))}),
        ("damage", {"target": several, "amount": "1d4"}),
        ("encounter group", {"npcs": pick([who, unnumbered(who)]), "on": g.pick.random() < 0.6}),
        ("character fate", {"character": who, "fate": pick(["dead", "alive"])}),
        ("effect add", {"target": who, "name": "Dazed", "rounds": 1, "pd": -1}),
        ("effect add", {"target": who, "name": "Acid", "damage": "1d4", "rounds": 2}),
        ("effect add", {"target": who, "name": "Sick", "change": "-1 END", "until": pick(UNTIL)}),
        *[("effect condition", {"target": pick([who, who, "party"]), "kind": pick(CONDITIONS)})] * 3,
        (
            "effect add",
            {"target": bearer, "name": effect, **pick([{"rounds": 3}, {"md": 1}, {"damage": "2"}])},
        ),
        ("effect remove", {"target": bearer, "name": effect}),
        ("effect remove", {"target": who, "name": pick(CONDITIONS)}),
        ("item give", {"item": pick(ITEMS), "to": who}),
        ("rest", {"length": pick(["short", "long"]), **pick([{}, {"who": _someone(g, None)}])}),
        ("counter", {"name": "Credits", "amount": 5, "who": "party"}),
        ("table settings", pick([{"dying": g.pick.random() < 0.7}, {"contests": pick(["tug", "race"])}])),
        ("npc reveal", {"name": pick([_someone(g, None, hidden=True)] * 3 + [_range(g, place)])}),
        ("act trigger", {"character": _delayed(g, place)}),
        ("stress", {"on": g.pick.random() < 0.7}),
        (pick(["skip", "reveal", "act trigger", "status"]), {}),
        ("resume" if g.table.paused else "pause", {}),
        (pick(["session start", "session start", "session end"]), {}),
    )


async def run_encounter(g, place):
    pick = g.pick.choice
    encounter = g.table.encounters.get(place.id)
    if encounter is None:
        await g.do(g.gm, place, "encounter start", kind=pick(["combat", "social"]))
    elif len(encounter.combatants) < 4:
        for _ in range(3):
            await g.do(g.gm, place, "encounter join", character=_someone(g, None))
    elif encounter.turn is None:
        await _one_of(
            g,
            g.gm,
            place,
            *[("encounter begin", {})] * 3,
            ("encounter surprise", {"by": pick(["players", "npcs"])}),
            ("encounter end", {}),
        )
    else:
        await _one_of(
            g,
            g.gm,
            place,
            *[("encounter join", {"character": _someone(g, None)})] * 2,
            ("encounter place", {"character": _someone(g, place), "position": pick([0, 0, 1, 6])}),
            ("encounter remove", {"character": _someone(g, place)}),
            ("encounter show", {}),
            ("encounter end", pick([{}, {"winner": _someone(g, place)}])),
        )


async def whisper(g, place):
    """Set, share, say or spend a phrase, in a channel or by DM."""
    person = g.pick.choice(g.players)
    where = g.pick.choice([place, place, None])
    phrase = g.table.phrases.get(person.id)
    if phrase is None:
        await g.do(person, where, "killswitch set", phrase=f"remember {cast.name(g, 'old')} kindly")
    elif phrase.said_in:
        await g.do(g.gm, place, f"killswitch {g.pick.choice(['finish', 'cancel'])}", player=person.actor)
    elif g.pick.random() < 0.3:
        await follow(g, await g.say(person, where, g.pick.choice(["{}", "(({}))"]).format(phrase.text)))
    else:
        await _one_of(
            g,
            g.pick.choice([person, person, _anyone(g)]),
            where,
            ("killswitch say", {"phrase": phrase.text}),
            ("killswitch share", {"player": _anyone(g).actor}),
            ("killswitch show", {}),
            ("status", {}),
        )


async def change_cast(g, place):
    chance = g.pick.random()
    kind = g.pick.choice(KINDS)
    if chance < 0.1:
        await cast.recruit(g, g.pick.choice(g.players), place, "animal", companion=True)
    elif chance < 0.35:
        await cast.recruit(g, g.pick.choice(g.players), place, kind)
    elif chance < 0.5:
        await cast.add_group(g, place)
    elif chance < 0.8:
        await cast.add_npc(g, place, kind, hidden=g.pick.random() < 0.5)
    else:
        await g.do(g.gm, place, "character delete", character=_someone(g, place))


async def manage_npcs(g, place):
    """Save sheets, add more of those who are there, and remove several at once."""
    pick = g.pick.choice
    await cast.make_room(g, None, cast.MOST_NPCS)
    # A hidden NPC's name is a secret, which a copy in plain sight would give away.
    known = pick([name for name in g.table.saved if name.startswith("Foe")] or [cast.name(g, "Foe")])
    in_play = pick([c.family for c in cast.owned(g, None) if c.name.startswith("Foe")] or [known])
    await _one_of(
        g,
        g.gm,
        place,
        ("npc save", {"name": pick([known, in_play, cast.name(g, "Foe")]), "sheet": cast.sheet(g)}),
        ("npc add", {"name": pick([known, in_play]), "count": pick([1, 2])}),
        ("npc add", {"name": in_play, "sheet": cast.sheet(g)}),
        ("npc remove", {"name": pick([_range(g, place), _several(g, place)])}),
        ("character delete", {"character": _someone(g, place), "all_theirs": True}),
    )


async def restart(g, _place):
    await g.restart()


async def _one_of(g, person, place, *commands):
    command, options = g.pick.choices(commands, [g.taste[command] for command, _ in commands])[0]
    names = [option for option in options if option in NAMING]
    if names and g.pick.random() < 0.12:
        mistyped = g.pick.choice(names)
        options = options | {mistyped: _near_miss(options[mistyped])}
    await follow(g, await g.send(person, place, command, **options))


def _near_miss(name):
    """Swap the last two letters of the first word."""
    return re.sub(r"(\w)(\w)\b", r"\2\1", name, count=1)


def _anyone(g):
    return g.pick.choice([g.gm, *g.players])


def _mover(g, place):
    """Mostly whoever plays the one that the turn card points to."""
    turn_card = g.screen.turn_card(place.id)
    if turn_card is None or g.pick.random() < 0.2:
        return _anyone(g)
    players = {c.player for c in g.table.characters.values() if c.name == turn_card.acting}
    return next((person for person in g.players if person.id in players), g.gm)


def _someone(g, place, **traits):
    """Name a character, mostly one who is in this place's encounter."""
    encounter = place and g.table.encounters.get(place.id)
    found = [c for c in g.table.characters.values() if all(getattr(c, k) == v for k, v in traits.items())]
    if encounter and g.pick.random() < 0.9:
        found = [c for c in found if c.id in encounter.combatants] or found
    return g.pick.choice(found).name if found else "Nobody"


def _several(g, place):
    """Give a list of targets."""
    one = _someone(g, place)
    other = _someone(g, place)
    return g.pick.choice(["party", "npcs", unnumbered(one), f"{one}, {other}", _range(g, place)])


def _range(g, place):
    """Give a range of numbered NPCs, which may have gaps or run past the last."""
    encounter = g.table.encounters.get(place.id)
    numbered = [c for c in cast.owned(g, None) if c.name != c.family]
    near = [c for c in numbered if encounter and c.id in encounter.combatants]
    name = g.pick.choice(near or numbered).family if numbered else "Nobody"
    return f"{name} {g.pick.choice(['1-2', '1-3', '2-5'])}"


def _delayed(g, place):
    encounter = g.table.encounters.get(place.id)
    holders = [key for key, seat in encounter.combatants.items() if seat.delay] if encounter else []
    return g.table.characters[g.pick.choice(holders)].name if holders else "Nobody"


def _difficulty(g):
    return g.pick.choice([7, 9] if g.scene.ruleset == "d12" else [20, 60])
