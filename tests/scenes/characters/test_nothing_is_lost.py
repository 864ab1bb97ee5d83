"""A slip costs no character, sheet or Focus."""

import pytest

from tests.scenes.harness import GUARD, labels, text

PHRASE = "the lanterns remember us"


@pytest.mark.parametrize(
    ("command", "options"),
    [("killswitch set", {"phrase": PHRASE}), ("away", {}), ("check", {"what": "STR", "difficulty": 1})],
)
async def test_undo_asks_before_passing_over_a_move_that_cannot_be_undone(t, command, options):
    await t.tam("character new", name="Tam", sheet="STR 3")
    await t.tam(command, **options)
    await t.restart()
    asked = await t.tam("undo")
    assert "latest move cannot be undone" in asked.refusal
    assert "brings Tam to the table" in asked.own
    assert await t.character("Tam")
    await t.tam.tap(asked, "Undo it")
    assert "Tam" not in (await t.tam("character list")).own


async def test_undo_asks_once_for_each_such_move_on_the_way_back(t):
    for amount in ("1", "2"):
        await t.gm("damage", target="Vex", amount=amount)
    await t.gm("killswitch deal")
    await t.gm("damage", target="Vex", amount="4")
    assert "takes 4" in (await t.gm("undo")).table
    assert "takes 2" in (await t.gm.tap(await t.gm("undo"), "Undo it")).table
    assert "takes 1" in (await t.gm("undo")).table


async def test_sharing_a_phrase_is_a_move_that_undo_does_not_pass_over(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("damage", target="Vex", amount="1")
    await t.vex("killswitch share", player=t.mara)
    refusal = (await t.vex("undo")).refusal
    assert ("cannot be undone" in refusal, "Ask the GM" in refusal) == (True, True)


async def test_a_sheet_that_leaves_most_out_can_be_merged(t):
    await t.vex("damage", target="Vex", amount="6")
    asked = await t.vex("character edit", sheet="Stealth 25, STR 6")
    assert labels(asked.card) == ["Merge", "Replace", "Leave it"]
    assert (await t.character("Vex")).sheet.rank("Stealth") == 0
    await t.restart()
    merged = (await t.vex.tap(asked, "Merge")).own
    for part in ("Body 7/13", "Stealth 25", "Athletics 10", "Rifle"):
        assert part in merged


async def test_a_merged_wound_is_counted_against_the_merged_sheet(t):
    assert "Body 7/12" in (await t.vex.tap(await t.vex("character edit", sheet="Body 7/12"), "Merge")).own


async def test_an_empty_form_asks_and_a_replaced_sheet_shows_no_track_below_zero(t):
    await t.vex("damage", target="Vex", amount="6")
    asked = await t.vex.fill(await t.vex("character edit"), "")
    assert (await t.character("Vex")).sheet.stat("STR") == 5
    replaced = (await t.vex.tap(asked, "Replace")).own
    assert "Body 1/1" in replaced
    assert "Body is at least 1" in replaced


async def test_a_file_that_leaves_most_out_asks_too(t):
    asked = await t.vex("character import", file=("Vex.txt", b"STR 9"))
    assert "Athletics 10" in (await t.vex.tap(asked, "Merge")).own
    assert (await t.character("Vex")).sheet.stat("STR") == 9


async def test_removing_npcs_keeps_their_sheet_unless_asked(t):
    await t.gm("npc add", name="Pirate", sheet=GUARD, count=2)
    removed = await t.gm("npc remove", name="Pirate")
    assert "Pirate 1 and Pirate 2" in removed.table
    assert "Body 10/10" in (await t.gm("npc add", name="Pirate", count=2)).own
    await t.gm.tap(await t.gm("npc remove", name="Pirate"), "Remove it too")
    assert "has no Body" in (await t.gm("npc add", name="Pirate")).own


async def test_only_those_who_can_be_hurt_are_said_to_lack_a_body(t):
    assert "has no Body" not in (await t.gm("npc add", name="Shade", sheet="SPI 5", kind="spirit")).own
    assert "has no Body" in (await t.tam("character new", name="Tam", sheet="INT 5", kind="machine")).own
    await t.gm("encounter start")
    assert "has no Body" in (await t.tam("encounter join")).own


async def test_a_new_sheet_under_a_saved_name_says_what_it_replaces(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    asked = await t.gm("npc add", name="Guard", sheet="STR 1")
    assert "replaces the sheet that was saved" in (await t.gm.tap(asked, "Replace it")).own


@pytest.mark.parametrize("command", ["oppose", "contest start"])
async def test_focus_is_kept_when_the_opposing_roll_wins_anyway(t, command):
    await t.gm("stress", on=True)
    t.dice.load(4, 90)
    card = await t.vex(command, what="Athletics", against="Mara")
    if command != "oppose":
        await t.vex.tap(card, "Roll")
    assert "Focus: Vex" not in labels((await t.mara.tap(card, "Roll")).card)
    assert "You keep your Focus" in (await t.vex("focus")).refusal
    assert (await t.stored()).focus_left(t.vex.id) == 1


async def test_helping_a_friend_does_not_end_ones_own_chance_to_focus(t):
    t.dice.load(3, 50, 50)
    failed = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    await t.vex("assist", player=t.mara)
    await t.mara("check", what="Athletics", difficulty=40)
    assert "Success" in (await t.vex.tap(failed, "Focus")).table


async def test_focus_on_a_shared_card_names_whose_roll_it_is(t):
    asked = await t.gm("ask", what="Athletics", difficulty=15, stress=True, secret=True)
    t.dice.load(3, 60)
    await t.vex.tap(asked.card, "Roll")
    card = (await t.mara.tap(asked.card, "Roll")).card
    assert [label for label in labels(card) if "Focus" in label] == ["Focus: Vex"]
    assert text(card).count(": rolled") == 2
