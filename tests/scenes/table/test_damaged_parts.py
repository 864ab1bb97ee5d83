"""One damaged sheet, line-up, encounter or check costs at most that, and the GM is told."""

import json

import pytest

from bot.rules.model.events import Outcome
from bot.rules.model.values import replace
from tests.scenes.harness import GUARD, PHRASE, VEX, labels, text
from tests.scenes.helpers import mentioned, private_thread
from tests.store.databases import sql
from tests.store.test_repairs import damage


async def spoil(t, field, *indexes):
    await damage(f"sqlite:///{t.path}", field, *indexes, table=t.channel.id)
    await t.restart()


async def heard_by_gm(t):
    return (await t.gm("log")).own


async def furnish(t):
    """Give the table a part of every kind, with a fight in progress."""
    await t.gm("npc save", name="Ogre", sheet=GUARD)
    await t.gm("encounter prepare", name="Gate", npcs="2 Ogre")
    table = await t.stored()
    await t.env.bot.store.apply(table.id, lambda now: Outcome(replace(now, pregens=now.saved)))
    await t.fight()
    await t.gm("ask", what="Athletics", difficulty=50)
    await t.gm("damage", target="Mara", amount="2")


async def test_a_sheet_comes_back_and_the_gm_is_told_once(either):
    t = either
    await t.gm("damage", target="Vex", amount="1")
    await t.gm("damage", target="Vex", amount="2")
    await spoil(t, "characters", 0)
    await t.mara("status")
    (notice,) = [card for card in t.channel.history(viewer=t.mara.actor) if "has repaired" in text(card)]
    assert [user.id for user in notice.mentions] == [t.gm.id]
    assert (await t.character("Vex")).wounds == {"Body": 1}
    await t.restart()
    assert "Vex's sheet was damaged" in await heard_by_gm(t)
    assert "was damaged" not in await heard_by_gm(t)


async def test_a_fight_goes_on_without_a_lost_character_whose_turn_it_was(either):
    t = either
    await t.mara("killswitch set", phrase=PHRASE)
    await t.fight()
    await spoil(t, "characters", 0)
    assert f"that {t.vex.mention} was playing was damaged" in await heard_by_gm(t)
    assert "Vex" not in text(t.turn_card())
    await t.mara.tap(t.turn_card(), "End turn")
    assert "Mara's turn ends" in await heard_by_gm(t)
    assert "will not survive" in (await t.mara.say(PHRASE)).table


async def test_a_player_keeps_their_phrase_for_the_character_that_replaces_a_lost_one(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await spoil(t, "characters", 0)
    await t.vex("character new", name="Vex", sheet=VEX)
    assert "will not survive" in (await t.vex.say(PHRASE)).table


async def test_the_scene_of_a_lost_character_closes(t):
    await t.vex("killswitch set", phrase=PHRASE)
    said = await t.vex.say(PHRASE)
    await spoil(t, "characters", 0)
    await heard_by_gm(t)
    assert labels(t.now(said.with_button("Finish"))) == []


async def test_only_the_gm_hears_of_a_hidden_npc(t):
    await t.gm("npc add", name="Sniper", sheet=GUARD, hidden=True)
    await t.gm("damage", target="Sniper", amount="1")
    await spoil(t, "characters", 2)
    await t.vex("status")
    assert "Sniper's sheet" in await heard_by_gm(t)
    assert "Sniper" not in t.everything(t.vex)
    assert (await t.character("Sniper")).hidden


@pytest.mark.parametrize(("field", "index"), [("characters", 2), ("encounters", 0), ("checks", 0)])
async def test_a_repair_keeps_a_private_threads_scene_in_that_thread(t, field, index):
    on_sheets = (t.everything(t.mara) + (await t.mara("log")).own).count("Athletics")
    den = await private_thread(t, t.gm, t.vex)
    gm = t.gm.at(den)
    await gm("npc add", name="Informer", sheet=GUARD)
    await gm("encounter start")
    await gm("ask", what="Athletics", difficulty=50, who="Vex, Mara")
    await gm("damage", target="Informer", amount="1")
    since = len(t.env.http_requests)
    await spoil(t, field, index)
    await t.vex("status")
    assert "was damaged" in await heard_by_gm(t)
    outside = t.everything(t.mara) + await t.mara.whole_log()
    assert "has repaired" in outside
    assert "Informer" not in outside
    assert outside.count("Athletics") == on_sheets
    assert t.mara.id not in mentioned(t, since)


async def test_forget_erases_what_is_left_of_a_damaged_sheet(t):
    cut_short = "UPDATE parts SET document = substr(document, 1, length(document) - 1)"
    await damage(f"sqlite:///{t.path}", "characters", 0, table=t.channel.id, statement=cut_short)
    await t.restart()
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert not any(b"Vex" in path.read_bytes() for path in t.path.parent.glob("game.db*"))


async def test_an_encounter_comes_back_as_it_was_a_move_earlier(t):
    await t.fight()
    await t.vex.tap(t.turn_card(), "End turn")
    await spoil(t, "encounters", 0)
    assert f"The encounter in <#{t.channel.id}> was damaged" in await heard_by_gm(t)
    assert (await t.vex.tap(t.turn_card(), "End turn")).pinged == [t.mara.id]


async def test_a_lost_encounter_leaves_no_clock_running_and_can_be_opened_again(t):
    await t.fight()
    await t.gm("effect add", target="Vex", name="Blessed", rounds=3)
    await sql(f"sqlite:///{t.path}", "DELETE FROM images")
    await spoil(t, "encounters", 0)
    assert "An open encounter was damaged" in await heard_by_gm(t)
    assert [effect.clock for effect in (await t.character("Vex")).effects] == [None]
    await t.gm("encounter start")
    assert "Join" in labels(t.turn_card())


async def test_an_open_ask_comes_back_without_its_latest_roll(t):
    asked = await t.gm("ask", what="Athletics", difficulty=50)
    t.dice.queue = [55, 55]
    await t.vex.tap(asked, "Roll")
    await spoil(t, "checks", -1)
    await heard_by_gm(t)
    await t.mara.tap(asked, "Roll")
    (check,) = (await t.stored()).checks.values()
    assert [seat.done for seat in check.seats] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "index"),
    [
        ("characters", 0),
        ("characters", 2),
        ("saved", 0),
        ("pregens", 0),
        ("prepared", 0),
        ("encounters", 0),
        ("checks", 0),
    ],
)
async def test_export_undo_forget_and_delete_work_after_any_part_is_damaged(t, field, index):
    await furnish(t)
    await spoil(t, field, index)
    assert "was damaged in the bot's database" in await heard_by_gm(t)

    (file,) = (await t.gm("table export")).card.attachments
    assert "Mara" in [who["name"] for who in json.loads(await file.read())["characters"]]
    assert "Mara takes 2" in (await t.gm("undo")).table
    assert "Your data is erased" in (await t.vex.tap(await t.vex("forget"), "Erase my data")).own
    assert not any(b"Vex" in path.read_bytes() for path in t.path.parent.glob("game.db*"))
    await t.gm("undo")
    assert (await t.stored()).checks == {}
    assert "erased" in (await t.gm.tap(await t.gm("table delete"), "Erase the table")).own


async def test_a_line_up_whose_sheet_is_lost_says_so(t):
    await t.gm("npc save", name="Ogre", sheet=GUARD)
    await t.gm("encounter prepare", name="Gate", npcs="2 Ogre")
    await spoil(t, "saved", 0)
    await heard_by_gm(t)
    assert "Ogre" in (await t.gm("encounter start", prepared="Gate")).refusal
