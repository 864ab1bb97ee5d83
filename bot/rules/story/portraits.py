"""Whose face is whose, and giving or removing one."""

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import fold, unnumbered
from bot.rules.model.story import Portrait, Story, portrait_key
from bot.rules.model.values import ChannelId, RuleError, Value, replace
from bot.rules.story import keeping


class Subject(Value, frozen=True):
    """A character or a saved sheet. Its own portrait is under the first of its `keys`."""

    name: str
    keys: tuple[str, ...]


def keys_of(who: Character) -> tuple[str, ...]:
    """List where a character's portrait may be. An NPC with none has that of the saved sheet of its name."""
    if not who.npc:
        return (portrait_key(who.id),)
    return (portrait_key(who.id), portrait_key(who.name), portrait_key(unnumbered(who.name)))


def first_key(story: Story, keys: tuple[str, ...]) -> str | None:
    """Give the first of these keys that has a portrait."""
    return next((key for key in keys if key in story.portraits), None)


def of(story: Story, who: Character) -> Portrait | None:
    return story.portraits.get(first_key(story, keys_of(who)) or "")


def changeable(play: Play) -> list[str]:
    """Name the characters and saved sheets whose portraits the caller may change."""
    own = (label for label, who in lookup.known(play.table, play.viewer).items() if play.controls(who))
    return list(dict.fromkeys([*own, *(play.table.saved if play.is_gm else ())]))


def subject(play: Play, ref: str | int | None) -> Subject:
    """Find a character of the caller's, or a saved sheet, which comes before an NPC that has its face."""
    if isinstance(ref, str) and play.is_gm:
        saved = next((name for name in play.table.saved if fold(name) == fold(ref)), None)
        namesakes = (who for who in play.table.characters.values() if fold(who.name) == fold(ref))
        if saved and all(who.npc and portrait_key(who.id) not in play.story.portraits for who in namesakes):
            return Subject(saved, (portrait_key(saved),))
    who = play.own(ref)
    return Subject(who.name, keys_of(who))


def give(play: Play, ref: str | int | None, picture: bytes) -> None:
    """Set a portrait from a picture that `formats/pictures.py` has prepared."""
    key = subject(play, ref).keys[0]
    portrait = Portrait(play.add_picture(picture), play.actor)
    keeping.save(play, replace(play.story, portraits=play.story.portraits | {key: portrait}))


def remove(play: Play, key: str) -> None:
    controlled = (who for who in play.table.characters.values() if play.controls(who))
    if not play.is_gm and key not in {portrait_key(who.id) for who in controlled}:
        raise RuleError(f"That is not your character any more. Ask the {play.ruleset.gm}.")
    if key not in play.story.portraits:
        raise RuleError("That portrait is gone already.")
    play.confirm("Remove this portrait? Undo does not bring it back.", "Remove it", risky=True)
    others = {other: portrait for other, portrait in play.story.portraits.items() if other != key}
    keeping.save(play, replace(play.story, portraits=others))


def note_address(
    play: Play, key: str, shown: Portrait, address: str, channel: ChannelId, message: int
) -> None:
    """Record where Discord keeps a portrait, unless it has been replaced since it was `shown`."""
    if play.story.portraits.get(key) == shown:
        placed = replace(shown, address=address, channel=channel, message=message)
        play.story = replace(play.story, portraits=play.story.portraits | {key: placed})
