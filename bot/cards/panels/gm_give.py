"""The Give page of `/gm`, and its forms."""

from collections import Counter

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, back, lines, primary
from bot.cards.common.forms import Box, Choice, Field, FieldForm, Menu, choices, open_menu
from bot.cards.panels import things, who
from bot.cards.panels.views import gear
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.gear import giving, rewards
from bot.rules.model.names import MAX_NAME, counted
from bot.rules.model.values import RuleError

# The words in a form's id for what is given.
ITEM = "item"
MONEY = "money"
XP = "xp"
STASHED = "stashed"

WHAT = "What"
AMOUNT = "Amount"
HEALS = "Using one heals"
TO = "To"
SHARING = "Sharing"
EACH = "That much to each"
SPLIT = "Split it among them"
TO_STASH = "Put it in the stash instead"


def page(play: Play) -> Card:
    piles = len(gear.stashed(play))
    new = [
        primary("Money", Action.GM_GIVE_FORM(MONEY)),
        Button("XP", Action.GM_GIVE_FORM(XP)),
        Button("An item", Action.GM_GIVE_FORM(ITEM)),
    ]
    stored = [
        Button("From the stash", Action.GM_GIVE_FORM(STASHED)),
        Button("See the stash", Action.STASH(0)),
    ]
    looted = next((fight for fight in reversed(play.table.leftovers) if gear.lootable(play, fight)), None)
    last = [Button("Loot", Action.LOOT_PAGE(looted, 0)), back(Action.GM)] if looted else [back(Action.GM)]
    holds = f"holds {counted(piles, 'thing')}" if piles else "is empty"
    body = lines(
        "### Give", "Give the same to each, or split it among them.", f"-# The party's stash {holds}."
    )
    return Card(body, rows=[new, stored if piles else [], last])


def form(play: Play, kind: str) -> FieldForm:
    fields: list[Field]
    ways = [EACH, SPLIT, TO_STASH] if kind in (ITEM, MONEY) else [EACH, SPLIT]
    if kind == STASHED:
        title = "Give from the stash"
        hint = "If you leave this empty, each gets one, or all of it is split."
        fields = [_stash_menu(play), Box(AMOUNT, limit=11, required=False, hint=hint)]
    elif kind == ITEM:
        title = "Give an item"
        hint = "Only for a medkit or the like: the Body that it gives back, as a number or dice"
        fields = [
            Box(WHAT, placeholder="Rope", limit=MAX_NAME),
            Box(AMOUNT, "1", limit=11),
            Box(HEALS, placeholder="2d6", limit=20, required=False, hint=hint),
        ]
    elif kind == MONEY:
        title = "Give money"
        fields = [Box(WHAT, _usual_money(play), limit=MAX_NAME), Box(AMOUNT, placeholder="100", limit=11)]
    else:
        title = "Give XP"
        fields = [Box(AMOUNT, placeholder="5", limit=11)]
    fields += [who.menu(play, TO, party_chosen=True), Menu(SHARING, choices(ways), [EACH])]
    return FieldForm(title, Action.GM_GIVE_FORM(kind), fields)


def _stash_menu(play: Play) -> Menu:
    stashed = gear.stashed(play)
    if not stashed:
        raise RuleError("The stash is empty. Give something new instead.")
    return open_menu(Menu(WHAT, [Choice(thing.name, things.with_number(thing)) for thing in stashed]))


def _usual_money(play: Play) -> str:
    """Guess the party's money: its commonest counter that has no maximum, other than XP."""
    held = [trait for member in lookup.party(play.table, play.channel) for trait in member.sheet.other_traits]
    counters = filter(giving.is_counter, [*held, *play.table.stash.traits])
    names = Counter(each.name for each in counters if each.maximum is None and each.name != rewards.XP)
    return max(names, key=names.__getitem__, default="Credits")
