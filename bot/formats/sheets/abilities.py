"""Reading abilities, such as `ability Mend: primary cost 1 Mind roll SPI+WLL heals Body`."""

import re
from collections.abc import Callable
from contextlib import suppress

from bot.formats.sheets import plain_words
from bot.formats.sheets.draft import Draft, Told, put, spelled
from bot.formats.sheets.entry import Entry
from bot.formats.sheets.modifiers import prose, read_modifiers, take_text
from bot.formats.sheets.naming import name_of, named
from bot.formats.sheets.tokens import DICE, mask, quotations, split, take, tokenize, whole
from bot.formats.sheets.validation import CONDITIONS, check_ability
from bot.rules.model.abilities import Ability, Activation, Amount, Cost, Grant, Use
from bot.rules.model.harm import Until
from bot.rules.model.names import fold, quote
from bot.rules.model.stats import DEFENCES, STATS, TRACKS, Defence, Track
from bot.rules.model.values import RuleError, replace

_EXAMPLE = "ability Mend: primary cost 1 Mind roll SPI+WLL heals Body"
_MARKS = " ,.:"
# What shows that a text is more than an effect's name: a modifier, a length, a quotation or a stat.
_NO_EFFECT = re.compile(
    rf"""[-+] ?\d|\bfor\b|\d (?:round|turn)|"[^"]|[^"]"| (?:{"|".join(STATS)})$""", re.IGNORECASE
)
# `costs 1 Mind`, but not `costs 1 Mind per target`.
_PLAIN_COST = r"\bcosts?:? (?P<amount>[1-9]\d?) (?P<what>mind|soul)\b(?!,? (?:and|or|per|for each|\d)\b)"
_UNTIL = (
    r"\buntil (?:the end of )?(?:the |their |its |your |an? )?"
    r"(?:(?P<turn>next turn)|(?P<encounter>encounter)|(?P<rest>long rest))(?: ends)?\b"
)
_SPELLINGS = {
    "costs": "cost",
    "rolls": "roll",
    "versus": "vs",
    "damage": "damages",
    "heal": "heals",
    "give": "gives",
    "resists": "resist",
    "resisted by": "resist",
}


def read_ability(draft: Draft, text: str) -> None:
    """Read what follows the word `ability`. A slip in the notation is reported, and a description is text."""
    try:
        with draft.trial():
            ability = _in_notation(draft, text)
    except RuleError:
        if not plain_words.is_description(text):
            raise
        ability = _described(draft, *plain_words.name_and_details(text))
    put(draft.abilities, ability.name, check_ability(ability))


def read_listed_ability(draft: Draft, text: str) -> None:
    """Read an ability that stands under a heading or after a label, in the notation or in plain words."""
    ability = None
    with suppress(RuleError), draft.trial():
        ability = _in_notation(draft, text)
    if ability is None or (not quotations(text) and plain_words.needs_another_look(ability.name)):
        ability = _described(draft, *plain_words.name_and_details(text))
    put(draft.abilities, ability.name, check_ability(ability))


def read_ability_cells(draft: Draft, entry: Entry, name: str) -> None:
    details = ", ".join(text for _, text in entry.cells)
    try:
        with draft.trial():
            ability = check_ability(replace(_details(draft, details), name=name_of(name, "ability")))
    except RuleError:
        ability = _described(draft, name, details)
    bare_name, bracket = plain_words.name_and_details(name)
    if plain_words.may_hold_a_number_of_the_game(bracket):
        draft.tell(Told.AS_TEXT, f"the {quote(bracket)} of {bare_name}")
    put(draft.abilities, ability.name, check_ability(ability))


def read_use(draft: Draft, details: str) -> Use:
    """Read what follows an item's `use`, which is written as an ability's result is."""
    read = _details(draft, details)
    use = Use(read.damages, read.heals, read.amount, read.gives, read.resist)
    if use.as_ability("") != read:
        raise RuleError(
            "An item's use has no cost, roll or action of its own. Write it like use heals Body 1d6."
        )
    return use


def _in_notation(draft: Draft, text: str) -> Ability:
    name, ability = named(draft, text, "ability", lambda details: _details(draft, details))
    return check_ability(replace(ability, name=name))


def _described(draft: Draft, name: str, details: str) -> Ability:
    """Make an ability that the GM judges by its text. A plain cost in Mind or Soul is paid by itself."""
    name = plain_words.checked_name(name, "ability")
    found = tokenize(details, _PLAIN_COST)[0]
    costs = tuple(Cost(int(each["amount"]), each["what"].title()) for each in found if len(found) == 1)
    if re.search(r"\d", details):
        draft.tell(Told.AS_TEXT, name)
    return Ability(name, costs=costs, text=prose(details))


def _details(draft: Draft, details: str) -> Ability:
    text, rest = take_text(draft, details, _WANTS_A_NAME)
    if rest.endswith(")") and "(" not in mask(rest):
        rest = rest[:-1]
    keywords, (before, *clauses) = tokenize(rest, CLAUSE)
    ability = Ability("", text=text)
    seen = set()
    _nothing(before)
    for keyword, clause in zip(keywords, clauses, strict=True):
        word = _SPELLINGS.get(keyword[0].lower(), keyword[0].lower())
        part = word if word in _CLAUSES else "when it is used"
        if part in seen:
            raise RuleError(f"An ability says {quote(part)} only once. Remove the second.")
        seen.add(part)
        if word in _CLAUSES:
            ability = _CLAUSES[word](draft, ability, "".join(split(clause, r" and *$")).strip(_MARKS))
        else:
            _nothing(re.sub(r"(?i)^ actions?\b", "", clause))
            ability = replace(ability, activation=Activation(word.casefold()))
    return ability


def _nothing(words: str) -> None:
    if words.strip(_MARKS + "()"):
        raise RuleError(
            f"I cannot read {quote(words)} in an ability. Write it like {_EXAMPLE}. "
            "Text goes in quotation marks."
        )


def _cost(draft: Draft, ability: Ability, text: str) -> Ability:
    amounts, (before, *names) = tokenize(text, r"(?<![\w-])\d+\b(?: points? of)?")
    if before.strip() or not amounts:
        raise RuleError(f"I cannot read the cost {quote(text)}. Write it like cost 1 Mind 2 Soul.")
    counted = [t.name for t in (*draft.known.other_traits, *draft.traits.values()) if t.count is not None]
    costs = []
    for amount, words in zip(amounts, names, strict=True):
        typed = "".join(split(words, r" and *$")).strip(_MARKS + "+&")
        choices = (Track.MIND.value, Track.SOUL.value, *counted)
        what = spelled(typed, choices) or spelled(f"{typed}s", choices)
        if not what:
            raise RuleError(
                f"A cost is in Mind, Soul or a counter, and {quote(typed)} is none on this sheet. "
                "Mend the name, or add it like counter Charges 3."
            )
        costs.append(Cost(whole(amount[0].split()[0], "The cost"), what))
    return replace(ability, costs=tuple(costs))


def _roll(draft: Draft, ability: Ability, text: str) -> Ability:
    doubled, rest = take(text, r"^2 ?[x×]|(?: x|×) ?2$")
    names = [text] if draft.named(text) and not re.search("[+&]", mask(text)) else split(rest, r"[+&]| and ")
    rolled = tuple(draft.rollable(name.strip()) for name in names)
    rolled = rolled * 2 if doubled and names != [text] else rolled
    if len(rolled) > 2 or (len(rolled) == 2 and not all(map(draft.is_stat, rolled))):
        raise RuleError(f"{quote(text)} rolls too much. Give it one skill, one stat or two stats.")
    return replace(ability, roll=rolled)


def _versus(draft: Draft, ability: Ability, text: str) -> Ability:
    defence = draft.named(text)
    if defence is None or defence not in DEFENCES:
        raise RuleError(
            f"An ability is rolled against PD, MD or SD, and not {quote(text)}. Write it like vs MD."
        )
    return replace(ability, versus=Defence(defence))


def _damages(draft: Draft, ability: Ability, text: str) -> Ability:
    track, amount = _harm(draft, text)
    return replace(ability, damages=track, amount=amount)


def _heals(draft: Draft, ability: Ability, text: str) -> Ability:
    track, amount = _harm(draft, text)
    return replace(ability, heals=track, amount=amount)


def _harm(draft: Draft, text: str) -> tuple[Track, Amount | None]:
    """Read a track and an amount, in either order. With no track it is Body."""
    dice, rest = take(re.sub(r"(?<=\d) ?([-+]) ?(?=\d)", r"\1", text), DICE)
    amount = None
    if dice:
        amount = Amount(
            *(whole(n, "The amount") for n in (dice["count"] or "1", dice["sides"], dice["plus"] or "0"))
        )
    elif (number := take(text, r"(?<!\S)\d+(?!\S)"))[0]:
        amount = Amount(plus=whole(number[0][0], "The amount"))
        rest = number[1]
    track = draft.named(rest.strip()) if rest.strip() else Track.BODY
    if track is None or track not in TRACKS:
        raise RuleError(
            f"I cannot read {quote(text)}. Give Body, Mind or Soul and any amount, like Body 2d6+1."
        )
    return Track(track), amount


def _gives(draft: Draft, ability: Ability, text: str) -> Ability:
    length, text = take(text, r"\bfor (?P<rounds>\d+) (?:round|turn)s?\b")
    rounds = whole(length["rounds"], "The number of rounds") if length else None
    ends, text = take(text, _UNTIL)
    until = Until(ends.lastgroup or "") if ends else None
    typed, *inside = split(text.strip(_MARKS), r"\(")
    rank, bare = take(typed, r"(?<= )\d+(?= *$)")
    name = name_of(bare, "effect") if rank else ""
    if not rank or fold(name) not in CONDITIONS:
        rank = None
        name = name_of(typed, "effect")
        if _NO_EFFECT.search(mask(typed).strip()):
            raise RuleError(
                f"I cannot read {quote(typed)}. Write it like gives Shielded (PD +2) for 3 rounds."
            )
        first, *others = (fold(each.rstrip("0123456789 ")) for each in split(typed, r" and |[,&+]"))
        if others and not CONDITIONS.keys().isdisjoint([first, *others]):
            raise RuleError(f"An ability gives one effect, and {quote(typed)} is several. Keep one.")
    modifiers = read_modifiers(draft, "(".join(inside))
    return replace(
        ability, gives=Grant(name, modifiers, rounds, whole(rank[0], "The rank") if rank else None, until)
    )


def _resist(draft: Draft, ability: Ability, text: str) -> Ability:
    return replace(ability, resist=draft.rollable(text))


_CLAUSES: dict[str, Callable[[Draft, Ability, str], Ability]] = {
    "cost": _cost,
    "roll": _roll,
    "vs": _versus,
    "damages": _damages,
    "heals": _heals,
    "gives": _gives,
    "resist": _resist,
}
CLAUSE = rf"\b(?a:{'|'.join([*Activation, *_SPELLINGS, *_CLAUSES])})\b"
# Details that stop where a name must follow, so that a quotation after them is that name.
_WANTS_A_NAME = rf"(?:\b(?:gives|resist|roll)|[+&]|\b2x)$|\bcost\b(?:(?!{CLAUSE}).)*\d$"
