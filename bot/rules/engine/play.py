"""What a move works on, and who may do what in it."""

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
from bot.rules.model.values import RuleError

T = TypeVar("T")


class Play(MoveState):
    """A move's state, with the questions and refusals that all moves share."""

    def choose(self, question: str, meanings: Mapping[str, T], *, risky: bool = False) -> T:
        """Ask the caller which of several things they mean, with a button for each label.

        Until they have answered, this stops the move and nothing changes. So ask before any die is rolled.
        """
        answers = {label: answer_to(question, label) for label in meanings}
        for label, answer in answers.items():
            if answer in self._draft.answers:
                return meanings[label]
        raise QuestionError(question, answers, risky=risky)

    def confirm(self, question: str, yes: str, *, risky: bool = False) -> None:
        """Stop the move until the caller has said yes. A `risky` one gets a red button."""
        self.choose(question, {yes: True}, risky=risky)

    def resolve(self, look_up: Callable[[str], T], text: str) -> T:
        """Look up a typed name. After a near miss, ask whether the nearest name was meant."""
        try:
            return look_up(text)
        except NearMissError as miss:
            self.confirm(str(miss), miss.guess)
            return look_up(miss.guess)

    def rule(self, broken: object, text: str, way_out: str = "") -> None:
        """Stop a player who breaks a rule, and give them the way out.

        A GM may break it. Their typed command goes through with a warning, and their button asks first.
        """
        if not broken:
            return
        if self._draft.strict or not self.is_gm:
            raise RuleError(f"{text} {way_out}".rstrip())
        if not self._draft.by_button:
            self.report(RuleWaived(text))
        elif not self._draft.waived:
            self.confirm(text, "Do it anyway")

    def waive_rules(self) -> None:
        """Let the rest of this press break rules unasked, as the GM has just agreed to that."""
        self._draft.waived = True

    def attempt(self, step: Callable[[], object], *, strict: bool) -> RuleError | None:
        """Take a step, or give its refusal with nothing changed. If `strict`, the rules stop a GM too."""
        table, events = self.table, len(self.events)
        self._draft.strict = strict
        try:
            step()
        except QuestionError:
            raise
        except RuleError as error:
            self.table = table
            del self.events[events:]
            return error
        finally:
            self._draft.strict = False
        return None

    def require_gm(self, doing: str) -> None:
        """Refuse anyone but a GM."""
        if not self.table.gms:
            way_out = "Someone with Manage Channels takes it over" if self.table.orphaned else "Become one"
            raise RuleError(
                f"Only a {self.ruleset.gm} can {doing}, and this table has none. "
                f"{way_out} with {command('table setup')}."
            )
        if not self.is_gm:
            raise RuleError(f"Only the {self.ruleset.gm} can {doing}. Ask {mention(self.table.gms[0])}.")

    def controls(self, who: Character | Roller) -> bool:
        """Tell whether the actor may act for someone."""
        return self.is_gm or who.player == self.actor

    def find(self, ref: lookup.Ref) -> Character:
        """Find any character that the actor knows of. A near miss of a name raises a question."""
        if not isinstance(ref, str):
            return lookup.character(self.table, self.viewer, ref, self.channel)
        return self.resolve(lambda name: lookup.character(self.table, self.viewer, name, self.channel), ref)

    def own_or_none(self, ref: lookup.Ref | None) -> Character | None:
        """Find a character that the actor may play: the one named, or the obvious one if there is any."""
        if ref is None:
            return lookup.obvious(self.table, self.viewer, self.channel)
        character = self.find(ref)
        if not self.controls(character):
            raise RuleError(
                f"{character.name} is not your character. Use one of your own, or ask the {self.ruleset.gm}."
            )
        return character

    def own(self, ref: lookup.Ref | None) -> Character:
        """Find a character that the actor may play, and insist on one."""
        if character := self.own_or_none(ref):
            return character
        if self.is_gm:
            raise RuleError("Name who this is for, in the character option.")
        raise RuleError(
            "You have no active character here. "
            f"Take one with {command('character ready')}, or make one with {command('character build')}."
        )

    def own_able(self, ref: lookup.Ref | None) -> Character:
        """Find a character that the actor may play, and that can act."""
        character = self.own(ref)
        self.require_able(character)
        return character

    def require_able(self, character: Character) -> None:
        """Stop a character who is dead, down, unconscious or stunned (C4, H3, H5)."""
        standing, name = self.table.standing(character), character.name
        if standing is Standing.ABLE:
            return
        self.require_alive(character)
        way_out = f"They can act again once healed: ask the {self.ruleset.gm}."
        self.rule(standing is Standing.DOWN, f"{name} is {character.down_word}.", way_out)
        self.rule(standing is Standing.UNCONSCIOUS, f"{name} is unconscious.", way_out)
        way_out = "They act in the round after a save ends it."
        self.rule(standing is Standing.STUNNED, f"{name} is stunned.", way_out)

    def require_whole(self, character: Character) -> None:
        """Stop a character who is too hurt for a Primary Action (H5)."""
        fading = self.table.standing(character) is Standing.FADING
        self.rule(
            fading, f"{character.name} is barely awake.", "Until healed, they take only Secondary Actions."
        )

    def require_alive(self, character: Character) -> None:
        """Stop a character who is dead."""
        way_out = (
            f"Play another with {command('character ready')}, "
            f"{command('character new')} or {command('character use')}."
        )
        self.rule(character.dead, f"{character.name} is dead.", way_out)

    def require_present(self, character: Character) -> None:
        """Stop a character who has no place in this channel's encounter."""
        absent = self.combatant_or_none(character.id) is None
        way_out = f"They can be added with {command('encounter join')}."
        self.rule(absent, f"{character.name} is not in this encounter.", way_out)
