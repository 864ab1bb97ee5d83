"""Seeded random play: no add, give or import lowers a count or drops a modifier that it does not name."""

from collections import Counter
from random import Random

import pytest

from bot.formats import sheets
from bot.formats.changes import changed
from bot.rules.campaign import casts, editing
from bot.rules.gear import counts, giving, holdings
from bot.rules.health import effects
from bot.rules.model.abilities import Amount
from bot.rules.model.names import fold
from bot.rules.model.questions import QuestionError
from bot.rules.model.sheet import Weapon
from bot.rules.model.traits import Modifier
from bot.rules.model.values import RuleError
from tests.rules.game import GM, MARA, VEX, Game, M, V

MOVES = 120
PLAYERS = {"Vex": V, "Mara": M}
BASE = {"Vex": f"{VEX}, Bows 3 Ranged Weapons", "Mara": MARA}
TRAITS = {"Medkit": "item", "Rope": "item", "Sight": "item", "Credits": "counter", "Legs": "augmentation"}
WEAPONS = ("Dart", "Longbow")
MODIFIERS = ("+2 Athletics", "PD +1 and +1 Charm", "SN -1 Tracking")


def holdings_of(table):
    """Give every count and modifier at a table, by its bearer, its entry's name and what it is."""
    found = {}
    for who in table.characters.values():
        for entry in holdings.of(who.sheet):
            key = (who.name, fold(entry.name))
            if isinstance(entry, Weapon):
                found[*key, "weapons"] = counts.held(entry)
                found[*key, "shots"] = (entry.ammo or 0) - entry.fired
                found[*key, ("skill", entry.skill, entry.hit)] = 1
            else:
                found[*key, "count"] = counts.held(entry) if counts.countable(entry) else 0
                found |= {(*key, (each.what, each.on, each.amount)): 1 for each in entry.modifiers}
        for effect in who.effects:
            key = (who.name, fold(effect.name))
            found |= {(*key, (each.what, each.on, each.amount)): 1 for each in effect.source.modifiers}
            found[*key, ("damage", effect.damage)] = int(effect.damage is not None)
    return found | {("saved", fold(name), sheets.write(each)): 1 for name, each in table.saved.items()}


class Player:
    """Each method gives an actor, a move, and a test of whether that move names something which fell."""

    def __init__(self, random, g):
        self.random = random
        self.g = g

    def pick(self, *choices):
        return self.random.choice(choices)

    def line(self, who):
        """Give a line, its name, whether it gives a count, and whether it says what the entry does."""
        name = self.pick(*TRAITS, *WEAPONS)
        count = self.pick("", f" x{self.random.randint(0, 5)}")
        if name in WEAPONS:
            skill = self.pick("ranged", "Bows") if who == "Vex" else "ranged"
            supply = count if name == "Dart" else self.pick("", " ammo 6", " ammo 1/6")
            return f"weapon {name}: {skill} {self.pick('2d6', 'hit +5')}{supply}", name, bool(supply), True
        if name == "Credits" or self.pick(True, False):
            return f"{TRAITS[name]} {name}{count}", name, bool(count), False
        modifiers = "+5 Bows" if (name, who) == ("Sight", "Vex") else self.pick(*MODIFIERS)
        return f"{TRAITS[name]} {name}: {modifiers}{count}", name, bool(count), True

    def typed(self, merging):
        who = self.pick(*PLAYERS)
        text, name, counted, described = self.line(who)

        def move(play):
            if merging:
                editing.merge(play, who, sheets.read_text(text, known=self.g[who].sheet), vet=sheets.validate)
            else:
                editing.change(play, who, lambda sheet: changed(text, sheet, play.choose))

        def names(bearer, entry, what):
            return (bearer, entry) == (who, fold(name)) and (counted if isinstance(what, str) else described)

        return PLAYERS[who], move, names

    def set_some(self):
        return self.typed(merging=False)

    def merge(self):
        return self.typed(merging=True)

    def import_file(self):
        who = self.pick(*PLAYERS)
        lines = {line[1]: line for line in (self.line(who) for _ in range(3))}.values()
        file = sheets.read_text("\n".join([f"Name: {who}", BASE[who], *(line[0] for line in lines)]))
        mode = self.pick(None, "merge")
        described = {fold(name) for _, name, _, says in lines if says}
        uncounted = {fold(weapon.name) for weapon in self.g[who].sheet.weapons if weapon.count is None}

        def names(bearer, entry, what):
            if what == "weapons":  # A file may begin to count a weapon, from 0.
                return bearer == who and entry in described & uncounted
            return bearer == who and entry in described and what not in ("count", "shots")

        return PLAYERS[who], lambda play: editing.load(play, file, mode, vet=sheets.validate), names

    def give(self):
        giver, taker = self.random.sample(list(PLAYERS), 2)
        name = self.pick(*(entry.name for entry in holdings.carried(self.g[giver].sheet)), "Rope")

        def move(play):
            giving.give(play, name, taker, vet=sheets.validate)

        return PLAYERS[giver], move, lambda bearer, entry, _: bearer == giver and entry.startswith(fold(name))

    def gms_gift(self):
        name = self.pick("Medkit", "Rope", "Sight", "Credits", *WEAPONS, "Medkt")
        taker = self.pick(*PLAYERS)
        return GM, lambda play: giving.give(play, name, taker, vet=sheets.validate), names_nothing

    def award(self):
        name = self.pick(*TRAITS, "Credit")
        who = self.pick(*PLAYERS, "party")
        return GM, lambda play: counts.change(play, name, 2, who, sheets.validate), names_nothing

    def add_effect(self):
        who = self.pick(*PLAYERS)
        name = self.pick("Poison", "Blessed")
        shifts = self.pick({}, {"checks": self.pick(-10, 5)}, {"PD": self.pick(-1, 2)})
        modifiers = self.pick((), (Modifier("STR", self.pick(-1, 1)),))
        damage = self.pick(None, None, Amount(plus=self.pick(1, 2)))
        rounds = self.pick(None, 3, 8)
        given = {*shifts, *(each.what for each in modifiers), *(["damage"] if damage else [])}

        def move(play):
            effects.add(play, who, name, rounds, shifts, (lambda _: modifiers) if modifiers else None, damage)

        def names(bearer, entry, what):
            return (bearer, entry) == (who, fold(name)) and what[0] in given

        return self.pick(GM, PLAYERS[who]), move, names

    def import_npcs(self):
        npc = sheets.read_text(f"Name: {self.pick('Rat', 'Eel')}\n{self.line('Rat')[0]}")
        return GM, lambda play: casts.offer(play, casts.Cast((npc,))), names_nothing


def names_nothing(*_):
    return False


KINDS = ("set_some", "merge", "import_file", "give", "gms_gift", "award", "add_effect", "import_npcs")


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("seed", range(8))
def test_adding_lowers_no_count_and_drops_no_modifier_that_it_does_not_name(seed, ruleset):
    g = Game(ruleset, vex=BASE["Vex"])
    player = Player(Random(f"{seed} {ruleset}"), g)
    made = Counter()
    for _ in range(MOVES):
        kind = player.pick(*KINDS)
        actor, move, names = getattr(player, kind)()
        before = holdings_of(g.table)
        try:
            try:
                g.do(actor, move)
            except QuestionError as question:
                # In a typed change, a yes to "Did you mean…?" would name another entry.
                labels = list(question.answers)
                g.do(actor, move, answer=labels[-1] if kind == "set_some" else player.pick(*labels))
        except RuleError:
            continue
        made[kind] += 1
        after = holdings_of(g.table)
        assert [key for key in before if after.get(key, 0) < before[key] and not names(*key)] == [], kind
    assert set(made) == set(KINDS)
