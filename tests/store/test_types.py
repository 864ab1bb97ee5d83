"""A change of the wrong name or type is caught: by mypy, and failing that before the commit."""

import pytest
from mypy import api

from bot.formats.export import TableFile
from bot.rules.engine.play import Play
from bot.rules.model.house import NEW_TABLE_RULES
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import KEPT, SCOPES, Character, Scope, Table
from bot.runtime.moves import run
from bot.store import StoreError
from tests.dice import Loaded
from tests.store.moves import GM, GUILD, TABLE, move

MISTYPED = {1: Character(1, "Vex", Sheet(), dead=3)}
WRONG = [
    'play.update(strss="yes")',
    'play.update(stress="yes")',
    'play.update_encounter(round="1")',
    'play.update_combatant(1, dodging="Far")',
    "play.put(who, daed=True)",
    'replace(who, wounds={"Spleen": 1})',
    "play.channel = 2",
]


@pytest.mark.slow
def test_mypy_refuses_a_wrong_change(tmp_path):
    head = [
        "from bot.rules.engine.play import Play",
        "from bot.rules.model.character import Character",
        "from bot.rules.model.values import replace",
        "def move(play: Play, who: Character) -> None:",
        "    play.update(stress=True)",
    ]
    (tmp_path / "move.py").write_text("\n".join([*head, *(f"    {line}" for line in WRONG)]))
    report = api.run([str(tmp_path / "move.py"), "--cache-dir", str(tmp_path)])[0]
    faulted = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert faulted == set(range(len(head) + 1, len(head) + len(WRONG) + 1))


@pytest.mark.parametrize(
    "change",
    [
        {"stress": "yes"},
        {"gms": ("me",)},
        {"characters": MISTYPED},
        {"staged": Table(TABLE, GUILD, characters=MISTYPED)},
        {"staged": Table(TABLE, GUILD, stress="yes")},
    ],
)
async def test_a_value_of_the_wrong_type_is_not_committed(store, url, open_store, change):
    await store.apply(TABLE, move(), guild=GUILD)
    with pytest.raises(StoreError, match="nothing changed"):
        await store.apply(
            TABLE, lambda now: run(Play(now, GM, TABLE, 0, Loaded()), lambda p: p.update(**change))
        )
    assert (
        await (await open_store(url)).get(TABLE)
        == await store.get(TABLE)
        == Table(TABLE, GUILD, NEW_TABLE_RULES, serial=1)
    )


def test_the_table_file_holds_just_the_fields_that_say_so():
    assert set(TableFile.__struct_fields__) - {"story"} == set(SCOPES[Scope.CAMPAIGN]) < set(KEPT)
