"""The private menus behind a turn card's buttons. Their ids start with the turn and who acts."""

from collections.abc import Sequence

from bot.cards.combat.button_ids import write_acting
from bot.cards.combat.views.options import TurnOptions
from bot.cards.common.actions import Action, key
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Form, Select, Tone, lines, primary, question
from bot.cards.common.choosing import by_name, foe_first, long_menu, menu_sized, one_or_more, picker
from bot.cards.common.option import Option
from bot.cards.common.sentences import full_name
from bot.cards.common.text import bracketed, clip, escape, pages
from bot.rules.combat.stances import UnusedDefenceError
from bot.rules.engine.lookup import WholeGroup
from bot.rules.model.character import Character
from bot.rules.model.names import MAX_TEXT, command
from bot.rules.model.stats import RANGES
from bot.rules.model.values import Value, replace

ALL_FOES = "foes"
DEFAULT_WEAPON = -1  # In an id, in place of a weapon's index.
SKILL_BUTTONS = 5
ABILITIES_ROOM = 3000  # In characters.
# The title, the label and the example of each action's form.
PROMPTS = {
    "delay": ("Delay", "Wait until what?", "the door opens"),
    "initiative": ("Initiative", "New initiative, from the next round", "7"),
    "ability": ("Ability", "Which ability?", "Smoke screen"),
    "other": ("Other", "What do you do?", "Kick the door shut"),
}


def defend_anyway(asked: UnusedDefenceError) -> Card:
    """Warn that Defend would go unused, before it is spent."""
    custom_id = Action.DEFEND_ANYWAY(asked.turn, write_acting(asked.who), asked.foe)
    return question(str(asked), Button("Defend anyway", custom_id))


def onlooking(encounter: int, buttons: Sequence[Button]) -> Card:
    """Answer More… for someone whose turn it is not."""
    everyone = Button("List everyone", Action.OVERVIEW(encounter, 0))
    return Card("**It is not your turn.** Meanwhile, you can:", Tone.WAITING, [[*buttons, everyone]])


def skill_rows(custom_id: str, traits: Sequence[Option]) -> list[Sequence[Button] | Select]:
    """Offer the best skills as buttons, and the rest in drop-downs. Each id ends with a row and a skill."""
    best = [
        Button(f"{full_name(t.name)} {t.hint}", f"{custom_id}:0:{t.name}") for t in traits[:SKILL_BUTTONS]
    ]
    rows: list[Sequence[Button] | Select] = [best]
    rest = sorted(traits[SKILL_BUTTONS:], key=lambda trait: full_name(trait.name).casefold())
    for number, part in enumerate(menu_sized(rest), 1):
        options = [(f"{full_name(t.name)} {t.hint}", t.name) for t in part]
        ends = f"{full_name(part[0].name)} to {full_name(part[-1].name)}"
        rows.append(Select(ends, f"{custom_id}:{number}", options))
    return rows


def contest_rivals(who: int, rivals: Sequence[Option]) -> Card:
    rows = foe_first(Action.CONTEND_WITH(who), rivals, "Pick someone")
    return Card("**A contest against whom?**", Tone.WAITING, rows)


def contest_skills(who: Character, rival: Character, traits: Sequence[Option]) -> Card:
    """Ask which skill a new contest is rolled with."""
    body = lines(
        f"**{escape(who.name)} against {escape(rival.name)}: with which skill?**",
        f"-# Both roll it. For two different skills, use {command('contest start')}.",
    )
    return Card(body, Tone.WAITING, skill_rows(Action.CONTEND_IN(who.id, rival.id), traits))


def _ability(option: Option, result: str) -> str:
    warning = f" · ⚠️ {escape(option.mark)}" if option.mark else ""
    head = clip(f"**{escape(option.name)}** · {escape(option.hint)}{warning}", 200)
    return lines(head, f"-# {clip(escape(result), 400)}" if result else None)


class Menus(Value, frozen=True):
    """The menus of one character or group, on one turn."""

    turn: int
    options: TurnOptions
    crowded_out: Sequence[Button] = ()  # The turn's buttons that the turn card has no room for.

    def open(self, menu: str) -> Card:
        """Draw the menu behind one of the turn card's buttons."""
        menus = {
            "check": self.check,
            "move": self.move,
            "defend": self.defend,
            "more": self.more,
            "ability": self.abilities,
            "item": self.items,
        }
        card = menus[menu]() if menu in menus else self.attack()
        members = self.options.members
        if not members:
            return card
        choices = [("The whole group", write_acting(WholeGroup(members[0].id)))]
        choices += [
            (f"{member.name} {member.hint}", str(member.id)) for member in members[: SELECT_OPTIONS - 1]
        ]
        return replace(
            card, rows=[*card.rows, Select("Act for just one", Action.MEMBER(self.turn, menu), choices)]
        )

    def attack(self, chosen: str = "") -> Card:
        """Offer targets for the `chosen` weapon or the default one, and the other weapons."""
        weapons = self.options.weapons
        targets = self.options.others
        index = next(
            (number for number, weapon in enumerate(weapons) if weapon.name == chosen), DEFAULT_WEAPON
        )
        if index == DEFAULT_WEAPON:
            held = next(weapon for weapon in weapons if weapon.name == self.options.held)
        else:
            held = weapons[index]
        as_group = isinstance(self.options.character, WholeGroup)
        several = as_group or held.name in self.options.area
        custom_id = self._id(Action.ATTACK_SEVERAL if several else Action.ATTACK, index)
        rows = one_or_more(custom_id, targets) if several else foe_first(custom_id, targets)
        foes = [target for target in targets if not target.mark]
        if several and len(foes) > 1:
            everyone = "both foes" if len(foes) == 2 else f"all {len(foes)} foes"
            label = f"Spread over {everyone}" if as_group else everyone.capitalize()
            rows.insert(0, [primary(label, f"{custom_id}:{ALL_FOES}")])
        if len(weapons) > 1:
            # A drop-down's values must differ, so weapons of one name are listed once.
            labels = {
                w.name: f"{w.name} {w.hint}{bracketed(w.mark)}" for w in reversed(weapons[:SELECT_OPTIONS])
            }
            choices = [(labels[name], name) for name in reversed(labels)]
            rows.append(Select("Change weapon", self._id(Action.WEAPON), choices))
        rows.append(self._readying())
        fallback = "" if chosen else ", or else a weapon that reaches"
        return self._card("attack whom?", rows, f"With {escape(held.name)}{bracketed(held.mark)}{fallback}.")

    def abilities(self) -> Card:
        """Offer the abilities on the sheet, each with its action and its cost."""
        offered = self.options.abilities
        names = by_name(self._id(Action.ABILITY), [o.name for o in offered], "Pick an ability")
        listing = [_ability(option, self.options.results[option.name]) for option in offered]
        shown, *overflow = pages(listing, ABILITIES_ROOM, len(listing))
        body = lines(
            f"**{escape(self.options.name)}: which ability?**",
            *shown,
            f"-# {command('character show')} describes the rest." if overflow else None,
        )
        return Card(body, Tone.WAITING, [names, [Button("Another…", self._id(Action.PROMPT, "ability"))]])

    def items(self) -> Card:
        """Offer the items that have a use. A sheet has too few of them to need a second page."""
        choices = [(f"{item.name} · {item.hint}", key(item.name)) for item in self.options.items]
        rows = long_menu("Pick an item", self._id(Action.USE_ITEM), choices, turn_id="")
        hint = "It takes your action, and spends one." if choices else "Nothing with a use is left."
        return Card(lines(f"**{escape(self.options.name)}: use what?**", f"-# {hint}"), Tone.WAITING, rows)

    def targets(self, ability: str, whom: Sequence[Option], action: Action = Action.ACTIVATE) -> Card:
        """Ask whom an ability is for: one with a tap, or several from a list."""
        custom_id = self._id(action, key(ability))
        return self._card(
            f"{escape(ability)} on whom?", one_or_more(custom_id, whom), "It is paid for when you pick."
        )

    def check(self) -> Card:
        """Offer the skills to roll, after any contest's roll that is due."""
        rows = skill_rows(self._id(Action.CHECK), self.options.rollable)
        if contest := self.options.contest:
            rows.insert(0, [primary(f"Roll contest: {contest}", Action.TUG(self.turn, self.turn))])
        return Card(
            f"**{escape(self.options.name)}: check what?**\n-# To roll against a difficulty, "
            f"use {command('check')}.",
            Tone.WAITING,
            rows,
        )

    def move(self) -> Card:
        """Offer a step toward or away from each other combatant. In a crowd, the first foe has buttons."""
        ways = (("toward", "Toward", self.options.toward), ("away", "Away from", self.options.apart))
        rows: list[Sequence[Button] | Select] = []
        for way, word, whom in ways:
            custom_id = self._id(Action.MOVE, way)
            everyone = picker(custom_id, whom, f"{word} someone else…", word + " {}")
            if isinstance(everyone, Select):
                rows.append(picker(custom_id, whom[:1], f"{word}…", word + " {}"))
            rows.append(everyone)
        return self._card("move where?", rows, "One step. A second step uses your action.")

    def defend(self) -> Card:
        """Offer Defend, Take Cover and Dodge."""
        stances = [Button("Take cover", self._id(Action.STANCE, "cover"))]
        stances += [Button(f"Dodge {band}", self._id(Action.DODGE, band)) for band in RANGES]
        rows = [
            picker(self._id(Action.DEFEND), self.options.foes, "Defend against…", "Against {}"),
            stances,
        ]
        return self._card(
            "defend how?",
            rows,
            "Defending helps against one foe's blows, and the rest against shots. None uses your action.",
        )

    def more(self) -> Card:
        """Offer the rarer actions, and whatever the turn card has no room for."""
        own = [self._submenu("Check", "check"), self._submenu("Defend…", "defend")]
        for word, (label, _, _) in PROMPTS.items():
            if word == "ability" and self.options.abilities:
                own.append(self._submenu(label, word))
            else:
                own.append(Button(label, self._id(Action.PROMPT, word)))
        if self.options.items:
            own.insert(0, self._submenu("Use an item", "item"))
        if self.options.sheltered:
            own += [Button(way.capitalize(), self._id(Action.STANCE, way)) for way in ("expose", "leave")]
        offered_here = {"Reload", *(button.label for button in own)}
        spare = [button for button in self.crowded_out if button.label not in offered_here]
        boarding = picker(self._id(Action.BOARD), self.options.vehicles, "Board…", "Board {}")
        body = lines(
            f"**{escape(self.options.name)}: what else?**",
            "-# Check rolls a skill. Defend also has cover and dodging. "
            "Delay holds your action until something happens. "
            "Initiative changes your place in the order. Other is something quick, in your own words.",
        )
        return Card(body, Tone.WAITING, [spare, own, self._readying(), boarding])

    def prompt(self, word: str) -> Form:
        """Ask for the words or the number that an action needs."""
        title, label, example = PROMPTS[word]
        return Form(
            f"{title}: {self.options.name}",
            self._id(Action.TYPED, word),
            label,
            placeholder=example,
            limit=MAX_TEXT,
        )

    def _readying(self) -> Sequence[Button] | Select:
        """Offer Reload and Draw, for the weapons that need them."""
        ways = (("Reload", self.options.unloaded), ("Draw", self.options.stowed))
        offers = [(f"{verb} {name}", f"{verb.lower()}:{key(name)}") for verb, names in ways for name in names]
        if len(offers) > 2:
            return Select("Reload or draw", self._id(Action.READY_WEAPON), offers[:SELECT_OPTIONS])
        return [Button(label, self._id(Action.READY_WEAPON, value)) for label, value in offers]

    def _submenu(self, label: str, menu: str) -> Button:
        return Button(label, Action.MEMBER(self.turn, menu, write_acting(self.options.character)))

    def _id(self, action: Action, *arguments: int | str) -> str:
        return action(self.turn, write_acting(self.options.character), *arguments)

    def _card(self, asked: str, rows: Sequence[Sequence[Button] | Select], hint: str) -> Card:
        if len(self.options.others) > SELECT_OPTIONS:
            hint += f" For someone not listed, use {command('attack')} or {command('act')}."
        elif not self.options.others:
            hint = "Nobody else is in sight."
        return Card(lines(f"**{escape(self.options.name)}: {asked}**", f"-# {hint}"), Tone.WAITING, rows)
