"""The form with which a GM asks for a roll.

There are more skills and stats than a menu holds. So the form lists the usual ones, and a drop-down on the
panel opens the same form with any of the others chosen.
"""

from bot.cards.checks.views.skills import askable
from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Select
from bot.cards.common.forms import Answers, Box, Choice, Field, FieldForm, Menu, choices, open_menu
from bot.cards.common.sentences import full_name
from bot.cards.panels import who
from bot.cards.table.next_steps import LEVELS
from bot.rules.checks.lifecycle import MAX_REASON
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError
from bot.rules.story import clues, pages

WHO = "Who rolls"
SKILL = "Skill or stat"
DIFFICULTY = "Difficulty"
HOW = "How"
REASON = "What is happening"
CLUES = "Clues from "

STRESSED = Choice("Under stress", "A low die fails, whatever the total")
CALM = Choice("Free of stress", "The scene's stress does not count for this roll")
SECRET = Choice("Secret", "Only you see the difficulty and who succeeded, until you reveal it")
REACTION = Choice("A Reaction Roll", "The card calls it one")

USUAL = SELECT_OPTIONS - 1  # The menu's last choice is to type a name.
_OFTEN_ASKED = ("Investigation", "Stealth", "Athletics", "Charm", "Deception", "Coercion", "Knowledge")


def can_be_asked(character: Character) -> bool:
    return not (character.dead or character.hidden)


def _by_likelihood(play: Play) -> list[str]:
    """List the stats and the skills that any story calls for, then the party's own, and then the rest."""
    names = dict.fromkeys([*STATS, *_OFTEN_ASKED, *(option.name for option in askable(play))])
    return list(dict.fromkeys(map(full_name, names)))


def other_skills(play: Play) -> list[Select]:
    """Give the drop-down of the skills that the form has no room for."""
    rest = sorted(_by_likelihood(play)[USUAL:][:SELECT_OPTIONS], key=str.casefold)
    return [Select("Ask for a rarer skill…", f"{Action.GM_ASK}~rare", [(name, name) for name in rest])]


def _clue_pages(play: Play) -> dict[str, int]:
    """Give the id of each page of clues by its words in the form. Those that nobody has rolled for lead."""
    found = sorted(clues.pages_of(play).items(), key=lambda entry: bool(entry[1].learned))
    return {_clue_words(title): page.id for title, page in found}


def _clue_words(title: str) -> str:
    return f"{CLUES}{title}"[:100]


def chosen_clues(play: Play, answers: Answers) -> int | None:
    """Give the id of the page of clues that was chosen, if one was."""
    chosen = [words for words in answers.chosen(HOW) if words.startswith(CLUES)]
    if not chosen:
        return None
    ids = {_clue_words(title): page.id for title, page in pages.titled(play.story, play.viewer).items()}
    if len(chosen) > 1 or chosen[0] not in ids:
        raise RuleError(f"Choose one of the journal's pages of clues under “{HOW}”.")
    return ids[chosen[0]]


def form(play: Play, skill: str) -> FieldForm:
    """Draw the form, with `skill` chosen if there is one."""
    ranked = list(dict.fromkeys([skill, *_by_likelihood(play)] if skill else _by_likelihood(play)))
    offered = [*sorted(ranked[:USUAL], key=str.casefold), *ranked[USUAL:]]
    levels = dict(zip(LEVELS, play.ruleset.chart[2::2], strict=False))
    scale = " · ".join(f"{word} {level}" for word, level in levels.items())
    ways = [SECRET, REACTION]
    if "stress" not in play.ruleset.lacks:
        ways.insert(0, CALM if play.table.stressed(play.channel) else STRESSED)
    with_clues = [Choice(words, "The rolls earn this page's clues") for words in _clue_pages(play)]
    fields: list[Field] = [
        who.menu(play, WHO, party_chosen=True, fits=can_be_asked),
        open_menu(Menu(SKILL, choices(offered), [skill])),
        Box(DIFFICULTY, str(levels.get("Fair", "")), limit=5, hint=scale),
        Menu(HOW, [*ways, *with_clues][:SELECT_OPTIONS], several=True, ticks=not with_clues, required=False),
        Box(REASON, placeholder="The bridge gives way", limit=MAX_REASON, required=False),
    ]
    return FieldForm("Ask for a roll", Action.GM_ASK(skill), fields)
