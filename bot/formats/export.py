"""A table as a versioned JSON file, to move it between channels and hosts."""

import gzip
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypeVar

import msgspec

from bot.formats import outline, story_file
from bot.formats.files import as_utf8, cause_of, check_no_repeats, check_size
from bot.formats.sheets.limits import MAX_VALUE
from bot.formats.sheets.validation import check_among, check_name, check_range, check_unique, validate
from bot.formats.stored import (
    DiscordId,
    Id,
    StoredCharacter,
    StoredSheet,
    check_line_up,
    check_stash,
    read_effect,
    stored_character,
    stored_sheet,
)
from bot.formats.story_file import StoryFile
from bot.rules.campaign.characters import NPC_ROOM
from bot.rules.campaign.seclusion import MAX_PRIVATE_PLACES
from bot.rules.engine.lookup import numbered
from bot.rules.health.effects import MAX_EFFECTS
from bot.rules.health.harm import MAX_WOUNDS
from bot.rules.model.character import Character
from bot.rules.model.house import HouseRules
from bot.rules.model.lineups import MAX_PREPARED, LineUp
from bot.rules.model.names import RESERVED, command, fold, quote
from bot.rules.model.sheet import Profile
from bot.rules.model.stash import Stash
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.story import EMPTY, Chapter, Picture, Story
from bot.rules.model.table import MAX_CHARACTERS, MAX_PREGENS, MAX_SAVED_SHEETS, SCOPES, Scope, Table
from bot.rules.model.values import CharacterId, RuleError, UserId, Value, replace
from bot.rules.rulesets import RULESETS, all_house_rules

T = TypeVar("T")

FORMAT = "lastword-table"
VERSION = 3
MAX_TABLE_BYTES = 9 * 1024 * 1024  # Of a compressed file. Discord takes none over 10 MB.

_ALWAYS_WRITTEN = HouseRules.__struct_fields__[: HouseRules.__struct_fields__.index("others")]
_IF_ANY = ("pregens", "prepared", "stash", "story")
_MOST_INDENTED = 1024 * 1024
_PICTURE_KEYS_BYTES = 512 * 1024  # Left free for the digests by which items name their pictures.
_ADVICE = f"Upload a file made by {command('table export')}."


class TableFile(Value, frozen=True):
    """What a file holds. Character ids mean something only within it."""

    house: HouseRules
    characters: tuple[Character, ...]
    active: dict[UserId, CharacterId]
    saved: dict[str, Profile]
    focus_spent: dict[UserId, int]
    pregens: dict[str, Profile] = {}
    prepared: dict[str, LineUp] = {}
    stash: Stash = msgspec.field(default_factory=Stash)
    story: StoryFile = StoryFile()

    def as_table(self) -> Table:
        """Give the game as a table that is in no channel."""
        fields = {name: getattr(self, name) for name in SCOPES[Scope.CAMPAIGN]}
        fields["characters"] = {character.id: character for character in self.characters}
        story = self.story
        return Table(0, 0, sessions=story.sessions, memorials=story.memorials, clocks=story.clocks, **fields)


class _Named(msgspec.Struct):
    name: str


class _Document(Value, frozen=True):
    """The top level. Characters and saved sheets are decoded one by one, to name the one at fault."""

    format: str
    version: int
    house: HouseRules
    characters: list[msgspec.Raw]
    active: dict[DiscordId, Id] = {}
    saved: dict[str, msgspec.Raw] = {}
    focus_spent: dict[DiscordId, int] = {}
    pregens: dict[str, msgspec.Raw] = {}
    prepared: dict[str, LineUp] = {}
    stash: Stash = msgspec.field(default_factory=Stash)
    story: msgspec.Raw = msgspec.Raw(b"{}")


def write_with_story(
    table: Table,
    story: Story,
    pictures: Mapping[Picture, bytes],
    open_chapter: Mapping[int, Chapter] | None = None,
) -> tuple[bytes, list[str]]:
    """Write a table with as much of its story as still imports, and name what is left out."""
    for travelling, left_out in _ever_smaller(story_file.in_file(table, story, open_chapter or {})):
        section = story_file.write(table, travelling, {})
        plain = _encoded(table, section)
        room = _room(plain)
        if room < 0 or not story_file.pages_fit(section):
            continue
        named = story_file.named_pictures(table, story)
        fitting, unfitting = _pictures_within(room, travelling, named, pictures)
        if fitting:
            plain = _encoded(table, story_file.write(table, travelling, fitting))
        return _packed(plain), [*left_out, *unfitting]
    return write_table(table), [*left_out, "the chronicle and the portraits"]


def _pictures_within(
    room: int, story: Story, named: Mapping[Picture, str], pictures: Mapping[Picture, bytes]
) -> tuple[dict[Picture, bytes], list[str]]:
    """Give those of a story's pictures that fit in `room` bytes, and the names of the others."""
    used = story.pictures()
    fitting = {}
    left_out = []
    for picture, name in named.items():
        if picture in used and picture in pictures and picture.size <= min(room, story_file.MAX_ITEM_BYTES):
            fitting[picture] = pictures[picture]
            room -= picture.size
        elif picture in used:
            left_out.append(name)
    return fitting, left_out


def _ever_smaller(story: Story) -> Iterator[tuple[Story, list[str]]]:
    """Yield a story and then less and less of it, each time with the names of what is left out."""
    yield story, []
    if any(page.shown or page.learned for page in story.pages.values()):
        bare = {key: replace(page, shown=(), learned={}) for key, page in story.pages.items()}
        yield replace(story, pages=bare), ["the players' copies of shown pages and clues"]
    if story.pages:
        yield replace(story, pages={}), ["the journal"]


def _room(plain: bytes) -> int:
    """Tell how many bytes of pictures a file can still take. Compressed, base64 adds under a twentieth."""
    compressed = len(plain) if len(plain) <= _MOST_INDENTED else len(gzip.compress(plain, compresslevel=6))
    room_compressed = (MAX_TABLE_BYTES - _PICTURE_KEYS_BYTES - compressed) * 20 // 21
    room_unpacked = (outline.MAX_UNPACKED_BYTES - _PICTURE_KEYS_BYTES - len(plain)) * 3 // 4
    return min(room_compressed, room_unpacked)


def write_table(table: Table) -> bytes:
    """Write what lasts of a table, apart from its story: never its phrases, GMs, checks or encounters."""
    return _packed(_encoded(table, story_file.write(table, EMPTY, {})))


def _encoded(table: Table, story: story_file.Section) -> bytes:
    ids = {character: number for number, character in enumerate(table.characters, 1)}
    boardings = sorted(c.boarded for c in table.characters.values() if c.aboard in ids)
    groups = sorted({c.group for c in table.characters.values() if c.group is not None})
    # JSON has no keys but text, and the file numbers its characters from 1.
    rewritten = {
        "house": {name: getattr(table.house, name) for name in _ALWAYS_WRITTEN}
        | msgspec.to_builtins(table.house),
        "characters": [
            _raw(stored_character(character, ids, boardings, groups))
            for character in table.characters.values()
        ],
        "active": {str(user): ids[active] for user, active in table.active.items() if active in ids},
        "saved": {name: _raw(stored_sheet(saved)) for name, saved in table.saved.items()},
        "pregens": {name: _raw(stored_sheet(pregen)) for name, pregen in table.pregens.items()},
        "stash": msgspec.to_builtins(table.stash),
        "focus_spent": {str(user): spent for user, spent in table.focus_spent.items()},
        "story": None if story == story_file.Section() else story,
    }
    document = {"format": FORMAT, "version": VERSION, **table.part(Scope.CAMPAIGN), **rewritten}
    return msgspec.json.encode({key: value for key, value in document.items() if value or key not in _IF_ANY})


def _packed(data: bytes) -> bytes:
    if len(data) <= _MOST_INDENTED:
        return msgspec.json.format(data, indent=2) + b"\n"
    return data if len(data) <= outline.MAX_PLAIN_BYTES else gzip.compress(data, compresslevel=6, mtime=0)


def file_name(data: bytes) -> str:
    """Name a table's file, which is compressed if it would be too large to send."""
    return "table.json.gz" if data.startswith(outline.GZIP) else "table.json"


def _raw(part: StoredCharacter | StoredSheet) -> msgspec.Raw:
    """Encode one part at a time, as no other thread runs meanwhile."""
    return msgspec.Raw(msgspec.json.encode(part))


def read_table(data: bytes) -> TableFile:
    """Read a table's file, checking all of it."""
    check_size(data, MAX_TABLE_BYTES, _ADVICE)
    if data.startswith(outline.GZIP):
        with _at("the file"):
            data = outline.unpacked(data)
    else:
        data = as_utf8(data, outline.MAX_PLAIN_BYTES, _ADVICE)
    parts = outline.read(data)
    _check_label(parts)
    with _at("the file"):
        outline.check_sizes(data, parts)
        document = _decode(data, _Document)
        check_range("The version", document.version, 1, VERSION)
    with _at("the house rules"):
        _check_house(document.house)
    with _at("the file"):
        check_range("The number of characters", len(document.characters), 0, MAX_CHARACTERS + NPC_ROOM)
        check_range("The number of saved sheets", len(document.saved), 0, MAX_SAVED_SHEETS)
        check_range("The number of pregens", len(document.pregens), 0, MAX_PREGENS)
        check_range("The number of prepared encounters", len(document.prepared), 0, MAX_PREPARED)
    for name, line_up in document.prepared.items():
        with _at(f"the prepared encounter {quote(name)}"):
            check_line_up(name, line_up)
    with _at("the stash"):
        check_stash(document.stash)
    characters = tuple(_read_character(part, at) for at, part in enumerate(document.characters, 1))
    with _at("the story"):
        story = story_file.read(document.story)
    file = TableFile(
        house=document.house,
        characters=_with_reserved_names_numbered(characters),
        active={_discord_id(user): character for user, character in document.active.items()},
        saved={name: _read_saved(name, part) for name, part in document.saved.items()},
        focus_spent={_discord_id(user): spent for user, spent in document.focus_spent.items()},
        pregens={name: _read_saved(name, part) for name, part in document.pregens.items()},
        prepared=document.prepared,
        stash=document.stash,
        story=story,
    )
    # A larger one would take 80 MB as text, and was not edited by hand.
    if len(data) <= outline.MAX_PLAIN_BYTES:
        check_no_repeats(data)
    _check_together(file)
    return file


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Say in a refusal which part of the file it is about."""
    try:
        yield
    except RuleError as error:
        raise RuleError(f"In {place}: {error}") from None


def _decode(part: bytes | msgspec.Raw, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(part, type=shape)
    except msgspec.DecodeError as error:
        raise RuleError(f"{cause_of(error)}. Mend that, or export the table again.") from None


def _discord_id(text: str) -> int:
    """Read a Discord id, which the database holds in 63 bits."""
    if int(text) >= 2**63:
        raise RuleError(f"{text} is too large for a Discord id. Mend that, or export the table again.")
    return int(text)


def _check_label(parts: outline.Outline) -> None:
    """Refuse what is not a table, or of a newer version."""
    label = None
    with suppress(msgspec.ValidationError):
        label = len(parts.format) < 100 and msgspec.json.decode(parts.format, type=str)
    if label != FORMAT:
        raise RuleError(
            f"That file is not a table. {_ADVICE} For one sheet, use {command('character import')}."
        )
    with suppress(msgspec.ValidationError):
        if msgspec.json.decode(parts.version, type=int) > VERSION:
            raise RuleError("That file is from a newer version of Last Word. Ask the host to update the bot.")


def _check_house(house: HouseRules) -> None:
    check_among(house.ruleset, tuple(RULESETS), "ruleset")
    rules = all_house_rules()
    for name in house.others:
        check_among(name, rules, "house rule")
    for rule in rules.values():
        if isinstance(value := house.value(rule), int) and not rule.switch:
            check_range(rule.name, value, rule.lowest, rule.highest)


def _read_character(part: msgspec.Raw, number: int) -> Character:
    place = f"character {number}"
    with _at(place):
        outline.check_part(part)
    with suppress(msgspec.DecodeError):
        place += f", {quote(msgspec.json.decode(part, type=_Named).name)}"
    with _at(place):
        stored = _decode(part, StoredCharacter)
        validate(Profile(stored.sheet, stored.name))
        for what, name in (("group's name", stored.group_name), ("last weapon's name", stored.last_weapon)):
            if name is not None:
                check_name(name, what)
        if stored.hidden and stored.player:
            raise RuleError("Only an NPC can be hidden. Remove its player, or its hidden mark.")
        for track, lost in stored.wounds.items():
            check_range(f"The wound to {check_among(track, TRACKS, 'track')}", lost, -MAX_WOUNDS, MAX_WOUNDS)
        check_range("The number of effects", sum(not e.condition for e in stored.effects), 0, MAX_EFFECTS)
        check_unique((f"{e.name} {e.rank}" for e in stored.effects if e.condition), "conditions")
        for track, aside in stored.set_aside.items():
            check_range(f"The wounds to {track} that are set aside", aside.wounds, 1, MAX_WOUNDS)
            check_range(f"The maximum under which {track} has wounds set aside", aside.maximum, 1, MAX_WOUNDS)
        check_range("The number of places where it is known", len(stored.known_in), 0, MAX_PRIVATE_PLACES)
        if stored.known_in and stored.player:
            raise RuleError("Only an NPC can be unknown outside some channels. Remove its known_in.")
        if (stored.group is not None or stored.ally) if stored.player else stored.companion:
            raise RuleError(
                "Only an NPC has a group or is an ally, and only a player has a companion. Remove that."
            )
        values = msgspec.structs.asdict(stored)
        values["player"] = _discord_id(stored.player) if stored.player else None
        values["known_in"] = tuple(map(_discord_id, stored.known_in))
        values["effects"] = tuple(map(read_effect, stored.effects))
        values["wounds"] = {Track(track): lost for track, lost in stored.wounds.items()}
        return Character(**values)


def _with_reserved_names_numbered(characters: tuple[Character, ...]) -> tuple[Character, ...]:
    """Add a number to a character called `party` or `npcs`, as an older file may have one."""
    taken = {fold(character.name) for character in characters}
    renamed = []
    for character in characters:
        name = numbered(character.name, taken, 2) if fold(character.name) in RESERVED else character.name
        taken.add(fold(name))
        renamed.append(replace(character, name=name))
    return tuple(renamed)


def _read_saved(name: str, part: msgspec.Raw) -> Profile:
    with _at(f"the saved sheet {quote(name)}"):
        check_name(name, "name")
        outline.check_part(part)
        saved = _decode(part, StoredSheet)
        profile = Profile(saved.sheet, saved.name, saved.kind, saved.current)
        validate(profile)
        return profile


def _check_together(file: TableFile) -> None:
    """Check the names that must differ, and that each id points to something that fits."""
    by_id = {character.id: character for character in reversed(file.characters)}
    with _at("the file"):
        check_unique((c.name for c in file.characters if not (c.hidden or c.known_in)), "characters")
        check_unique(file.saved, "saved sheets")
        check_unique(file.pregens, "pregens")
        check_unique(file.prepared, "prepared encounters")
        check_range("The number of players with Focus spent", len(file.focus_spent), 0, 10_000)
        for user, spent in file.focus_spent.items():
            check_range(f"The Focus spent by player {user}", spent, 0, MAX_VALUE)
    for number, character in enumerate(file.characters, 1):
        with _at(f"character {number}, {quote(character.name)}"):
            if by_id[character.id] is not character:
                raise RuleError(f"Another character also has the id {character.id}. Give each its own.")
            vehicle = None if character.aboard is None else by_id.get(character.aboard, character)
            if vehicle and (vehicle.kind != "vehicle" or vehicle is character or vehicle.aboard is not None):
                raise RuleError(f"It cannot be aboard id {character.aboard}. Give the id of a vehicle.")
    for user, active in file.active.items():
        if active not in by_id or by_id[active].player != user or by_id[active].companion:
            raise RuleError(f"In active: id {active} is no character of player {user}. Give one of theirs.")
