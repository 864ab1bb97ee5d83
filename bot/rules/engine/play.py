"""`Play`, the first argument of every move: asking the caller, enforcing rules and checking permissions."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.rules.engine import lookup
from bot.rules.engine.state import MoveState
from bot.rules.model.character import Character
from bot.rules.model.facts.table import RuleWaived
from bot.rules.model.harm import Standing
from bot.rules.model.names import NearMissError, command, mention
from bot.rules.model.questions import QuestionError, answer_to
from bot.rules.model.rolls import Roller
from bot.rules.model.values import NoCharacterError, RuleError

T = TypeVar("T")


class Play(MoveState):
    """One move in progress. `MoveState` holds its data, and this adds the questions and the refusals."""

    def choose(self, question: str, meanings: Mapping[str, T], *, risky: bool = False) -> T:
        """Ask the caller which of several things they mean, and return the value of the label that they tap.

        The first call raises `QuestionError`, which discards the move and shows a button for each label in
        `meanings`. A tap runs the whole move again, and this call then returns. So ask before rolling any
        die.
        """
        answers = {label: answer_to(question, label) for label in meanings}
        for label, answer in answers.items():
            if answer in self._shared.answers:
                return meanings[label]
        raise QuestionError(question, answers, risky=risky)

    def confirm(self, question: str, yes: str, *, risky: bool = False) -> None:
        """Ask a question whose only answer is the label `yes`, as `choose` does. `risky` makes it red."""
        self.choose(question, {yes: True}, risky=risky)

    def resolve(self, look_up: Callable[[str], T], text: str) -> T:
        """Return `look_up(text)`. If the text looks like a typo, ask whether the nearest name was meant."""
        try:
            return look_up(text)
        except NearMissError as miss:
            self.confirm(str(miss), miss.guess)
            return look_up(miss.guess)

    def rule(self, broken: object, text: str, way_out: str = "") -> None:
        """Enforce a rule of the game that a GM may override. Nothing happens unless `broken` is true.

        A player is refused with `text`, which states the problem, and `way_out`, which says what to do
        instead. A GM's typed command goes through with a warning, and a GM's button asks first.
        """
        if not broken:
            return
        if self._shared.strict or not self.is_gm:
            raise RuleError(f"{text} {way_out}".rstrip())
        if not self._shared.by_button:
            self.report(RuleWaived(text))
        elif not self._shared.waived:
            self.confirm(text, "Do it anyway")

    def waive_rules(self) -> None:
        """Skip the "Do it anyway" questions for the rest of this move, as the GM has already agreed."""
        self._shared.waived = True

    def attempt(self, step: Callable[[], object], *, strict: bool) -> RuleError | None:
        """Run part of a move. If it is refused, roll back its changes and return the error.

        With `strict`, `rule` refuses a GM as it does a player. A question is not caught.
        """
        table = self.table
        story = self._shared.story_after
        event_count = len(self.events)
        self._shared.strict = strict
        try:
            step()
        except QuestionError:
            raise
        except RuleError as error:
            self.table = table
            self._shared.story_after = story
            del self.events[event_count:]
            return error
        finally:
            self._shared.strict = False
        return None

    def require_gm(self, doing: str) -> None:
        """Refuse anyone but a GM. `doing` completes the sentence "Only the GM can …"."""
        if not self.table.gms:
            way_out = "Someone with Manage Channels takes it over" if self.table.orphaned else "Become one"
            raise RuleError(
                f"Only a {self.ruleset.gm} can {doing}, and this table has none. "
                f"{way_out} with {command('table setup')}."
            )
        if not self.is_gm:
            raise RuleError(f"Only the {self.ruleset.gm} can {doing}. Ask {mention(self.table.gms[0])}.")

    def controls(self, who: Character | Roller) -> bool:
        """Tell whether the actor is this character's player, or a GM."""
        return self.is_gm or who.player == self.actor

    def find(self, ref: lookup.Ref) -> Character:
        """Find any character that the actor knows of. A near miss of a name raises a question."""
        if not isinstance(ref, str):
            return lookup.character(self.table, self.viewer, ref, self.channel)
        return self.resolve(lambda name: lookup.character(self.table, self.viewer, name, self.channel), ref)

    def own_or_none(self, ref: lookup.Ref | None) -> Character | None:
        """Find a character that the actor controls. With no `ref`, it is their default one, if any."""
        if ref is None:
            return lookup.obvious(self.table, self.viewer, self.channel)
        character = self.find(ref)
        if not self.controls(character):
            raise RuleError(
                f"{character.name} is not your character. Use one of your own, or ask the {self.ruleset.gm}."
            )
        return character

    def own(self, ref: lookup.Ref | None) -> Character:
        """Find a character as `own_or_none` does, and refuse the move if there is none."""
        if character := self.own_or_none(ref):
            return character
        if self.is_gm:
            raise RuleError("Name who this is for, in the character option.")
        raise NoCharacterError(
            "You have no active character here. "
            f"Take one with {command('character ready')}, or make one with {command('character build')}."
        )

    def own_able(self, ref: lookup.Ref | None) -> Character:
        """Find a character as `own` does, and refuse the move if it cannot act."""
        character = self.own(ref)
        self.require_able(character)
        return character

    def require_able(self, character: Character) -> None:
        """Stop a character who is dead, down, unconscious or stunned (C4, H3, H5)."""
        standing = self.table.standing(character)
        name = character.name
        if standing is Standing.ABLE:
            return
        self.require_alive(character)
        way_out = f"They can act again once healed: ask the {self.ruleset.gm}."
        self.rule(standing is Standing.DOWN, f"{name} is {character.down_word}.", way_out)
        self.rule(standing is Standing.UNCONSCIOUS, f"{name} is unconscious.", way_out)
        way_out = "They can act again in the round after they pass a save."
        self.rule(standing is Standing.STUNNED, f"{name} is stunned.", way_out)

    def require_whole(self, character: Character) -> None:
        """Refuse a Primary Action to a character who is awake at 0 or less (H5)."""
        fading = self.table.standing(character) is Standing.FADING
        self.rule(
            fading,
            f"{character.name} is barely awake.",
            "Until healed, they can only move and take other quick actions.",
        )

    def require_alive(self, character: Character) -> None:
        way_out = (
            f"Play another with {command('character ready')}, "
            f"{command('character new')} or {command('character use')}."
        )
        self.rule(character.dead, f"{character.name} is dead.", way_out)

    def require_present(self, character: Character) -> None:
        """Refuse a character who is not in this channel's encounter."""
        absent = self.combatant_or_none(character.id) is None
        way_out = f"They can be added with {command('encounter join')}."
        self.rule(absent, f"{character.name} is not in this encounter.", way_out)
