import gzip
import json
import tracemalloc
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from bot.formats import export
from bot.formats.export import TableFile, file_name, read_table, write_table
from bot.formats.sheets import read_text, validate
from bot.rules.campaign.characters import NPC_ROOM
from bot.rules.health.effects import MAX_EFFECTS
from bot.rules.model.character import Character, Clock, Effect
from bot.rules.model.house import HouseRules
from bot.rules.model.phrase import Phrase
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent, Tweak, Weapon
from bot.rules.model.table import MAX_CHARACTERS, MAX_PREGENS, MAX_SAVED_SHEETS, Table
from bot.rules.model.traits import Modifier
from tests.formats.any_sheet import Maker, fullest
from tests.formats.helpers import CASES, refusal

SAMPLE = (CASES / "table-v1.json").read_text(encoding="utf-8")
EVERY_LINE = """STR -2, stat Luck 3
weapon Rifle: ranged hit +10 ammo 4/6 stowed
weapon Grenade: ranged area x2 critical Stun "Loud"
talent Calm: stress -5
item Kit: SN -1 Athletics stowed when climbing "Frayed"
counter Charges 2/3 per rest
ability Flare: secondary cost 1 Charges roll CHA+Luck vs MD damages Mind 2d8+1 \
gives Burning 2 (PD -1) for 3 rounds resist AGI "Bright"
ability Mend: heals Body
roll Bet: 2d6+Luck
note "Owes the dock guild"
"""
PLAYER = 1234567890123456789
SHEET = Sheet(
    {"STR": 5},
    {"Slings": Skill(4, "AGI", "Ranged Weapons")},
    {"PD": Tweak(2)},
    1,
    (Weapon("Sling", "Slings", 2, 1, 2, (-1, 0, None)),),
    (Talent("Calm", 5, "Slings"),),
)
DAZED = Effect("Dazed", 2, {"checks": -1})
uncounted = partial(Character, sessions=None)  # The first version of the file does not count sessions.
VEX = uncounted(1, "Vex", SHEET, PLAYER, wounds={"Body": 2}, effects=(DAZED,), aboard=2, boarded=1)
SKIFF = uncounted(2, "Skiff", Sheet(tweaks={"Body": Tweak(20, fixed=True)}), kind="vehicle")
DOUBLE = uncounted(3, "Vex", Sheet(), dead=True, hidden=True)
FILE = TableFile(
    house=HouseRules("d12", initiative_cap=12, stances_until="next_turn"),
    characters=(VEX, SKIFF, DOUBLE),
    active={PLAYER: 1},
    saved={"guard": Profile(Sheet({"STR": 3}), "Guard", "machine", {"Body": 2})},
    focus_spent={PLAYER: 1},
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_one_file_still_reads(encoding):
    assert read_table(SAMPLE.encode(encoding)) == FILE


def test_an_export_holds_the_game_and_no_phrase_gm_or_clock():
    vex = replace(VEX, id=40, aboard=41, boarded=99, effects=(replace(DAZED, clock=Clock(5, 1, ())),))
    table = Table(
        id=5,
        guild=6,
        house=FILE.house,
        characters={40: vex, 41: replace(SKIFF, id=41), 42: replace(DOUBLE, id=42)},
        active={PLAYER: 40},
        saved=FILE.saved,
        focus_spent=FILE.focus_spent,
        gms=(777,),
        phrases={PLAYER: Phrase(1, "amber heron")},
    )
    assert json.loads(write_table(table)) == json.loads(SAMPLE) | {"version": 3}


def test_an_empty_table_round_trips():
    assert read_table(write_table(Table(id=5, guild=6))) == TableFile(HouseRules(), (), {}, {}, {})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 4, "new": 1', "newer version"),
        ('"version": 1', '"version": 1, "gms": ["1"]', "gms"),
        ("lastword-table", "other", "not a table"),
        ('"d12"', '"d20"', "house rules"),
        ('"combat_base": 50', '"combat_base": 201', "combat_base"),
        ('"STR": 5', '"STR": "five"', "character 1, “Vex”"),
        ('"STR": 5', '"STR": 1000', "largest value"),
        ('"STR": 5', '"STR": 5, "STR": 6', "twice"),
        ('"STR": 3', '"Strength": 3', "saved sheet “guard”"),
        ('"Skiff"', '"vex"', "Two characters"),
        ('"Skiff"', '"\\u0002 1\\u0003"', "visible"),
        ('"Skiff"', '"\\ud800"', "broken at line 22"),
        ('"id": 3', '"id": 2', "also has the id"),
        ('"aboard": 2', '"aboard": 3', "vehicle"),
        ('"aboard": 2', '"aboard": 9', "vehicle"),
        ('"player": "1234567890123456789"', '"player": "me"', "Discord id"),
        ('"player": "1234567890123456789"', '"player": "9999999999999999999"', "Discord id"),
        ('"player": "1234567890123456789"', '"player": "5"', "In active"),
        ('"wounds": {"Body": 2}', '"wounds": {"Body": 100000}', "99,999"),
        ('"rounds": 2', '"rounds": 0', "Dazed"),
        ('"checks"', '"luck"', "luck"),
        ('"sheet": {},', '"sheet": ' + "[" * 60 + "]" * 60 + ",", "character 3, “Vex”: Expected object"),
        ('"sheet": {},', '"sheet": ' + "[" * 60_000 + "]" * 60_000 + ",", "too deeply"),
        ('"version": 1', '"version": "2"', "Expected int, got str - at version"),
        ('"version": 1', '"version": ' + "9" * 5000, "version"),
        ('"format": "lastword-table"', '"format": []', "not a table"),
        ('"characters": [', '"characters": [7, ', "character 1: Expected object"),
        ('"saved": {', '"saved": {"guard": {"sheet": {}}, ', "“guard” twice"),
        ('"active"', "active", "broken at line 25, column 3"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_file_is_refused_with_the_place_at_fault(old, new, cause):
    assert cause in refusal(read_table, SAMPLE.replace(old, new).encode())


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (b'{"a":', "not a table"),
        (b'{"format":"lastword-table","version":1,"house":{},"characters":', "far more"),
    ],
)
def test_a_large_file_of_junk_is_refused_without_being_built(start, cause):
    data = start + b"[" + b"[]," * 2_700_000 + b"[]]}"
    tracemalloc.start()
    try:
        assert cause in refusal(read_table, data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 3 * len(data)


@pytest.mark.parametrize(
    "rest",
    [
        '"characters":[],"active":KEYS',
        '"characters":[],"saved":KEYS',
        '"characters":[],"saved":KEYS,"saved":{}',
        '"characters":[{"id":1,"name":"a","sheet":{"stats":KEYS}}]',
        '"characters":[{"id":1,"sheet":{},"name":"LONG"}]',
        '"LONG":1',
    ],
)
def test_junk_inside_a_known_field_is_refused_without_being_built(rest, monkeypatch):
    monkeypatch.setattr(export, "as_utf8", lambda data, *_: data)  # Telling the encoding has its own cost.
    keys = "{" + ",".join(f'"{10**14 + n}":0' for n in range(150_000)) + "}"
    rest = rest.replace("KEYS", keys).replace("LONG", "🎲" + "a" * 3_000_000)
    data = f'{{"format":"lastword-table","version":1,"house":{{}},{rest}}}'.encode()
    tracemalloc.start()
    try:
        assert "far more" in refusal(read_table, data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2 * len(data)


def test_a_version_two_file_holds_every_kind_of_line():
    sample = (CASES / "table-v2.json").read_bytes()
    file = read_table(sample)
    assert file.characters[0].sheet == read_text(EVERY_LINE).sheet
    assert file.characters[0].effects == (Effect("Weak", modifiers=(Modifier("STR", -1),)),)
    assert json.loads(write_table(file.as_table()))["characters"] == json.loads(sample)["characters"]


def test_a_file_of_version_3_opens_with_its_story():
    file = read_table((CASES / "table-v3.json").read_bytes())
    assert [character.name for character in file.characters] == ["Vex", "Mara"]
    assert [trait.name for trait in file.stash.traits] == ["Rope"]
    assert [clock.name for clock in file.story.clocks.values()] == ["The alarm"]
    assert [memorial.name for memorial in file.story.memorials] == ["Mara"]
    assert sorted(page.title for page in file.story.story.pages.values()) == ["The cellar", "The letter"]
    assert len(file.story.story.pictures()) == 1


def test_any_sheet_survives_a_tables_file():
    saved = {f"s{seed}": Maker(Random(seed)).profile() for seed in range(MAX_SAVED_SHEETS)}
    assert read_table(write_table(Table(id=5, guild=6, saved=saved))).saved == saved


def test_the_fullest_table_is_compressed_and_reads_back(monkeypatch):
    sheet = fullest(lambda length: "," * length)
    shifts = dict.fromkeys(("PD", "MD", "SD", "checks"), 1)
    effects = (Effect("Dazed", 1, shifts, modifiers=sheet.all_traits[0].modifiers),) * MAX_EFFECTS
    wordless = replace(sheet, notes=())  # The saved sheets alone have all the text that a table may.
    characters = {
        n: Character(n, f"C{n}", wordless, effects=effects) for n in range(1, MAX_CHARACTERS + NPC_ROOM + 1)
    }
    saved = {f"s{n}": Profile(sheet) for n in range(MAX_SAVED_SHEETS)}
    monkeypatch.setattr(export, "validate", lambda profile: None)  # It is one sheet, checked once here.
    validate(Profile(sheet))
    pregens = {f"p{n}": Profile(sheet) for n in range(MAX_PREGENS)}
    data = write_table(Table(id=5, guild=6, characters=characters, saved=saved, pregens=pregens))
    file = read_table(data)
    assert (file_name(data), file.characters) == ("table.json.gz", tuple(characters.values()))
    assert (file.saved, file.pregens) == (saved, pregens)


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (lambda: gzip.compress(SAMPLE.encode())[:-20], "damaged"),
        (lambda: gzip.compress(b"\xff"), "damaged"),
        (lambda: gzip.compress(b"STR 5"), "not a table"),
        (lambda: gzip.compress(b" " * 2**20) * 500, "far more"),
    ],
)
def test_a_compressed_file_that_is_no_table_is_refused(pack, cause):
    assert cause in refusal(read_table, pack())


def test_a_late_accent_is_read_in_the_encoding_of_the_whole_file():
    data = (" " * 300_000 + SAMPLE.replace("Skiff", "Zoë")).encode()
    assert read_table(data).characters[1].name == "Zoë"


def test_the_column_of_a_break_counts_characters_and_not_bytes():
    assert "line 2, column 8" in refusal(read_table, '{\n"🎲é": [x]}'.encode())
