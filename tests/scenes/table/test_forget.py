"""`/forget` erases one person, and costs the others nothing."""

import json

import pytest

from bot.formats import export
from bot.rules.engine import lookup
from bot.store import vacuum
from bot.store.erasing import ERASED
from tests.scenes.harness import GUARD, VEX, labels, text
from tests.scenes.helpers import damage_table, forget, on_disk


def outage(t):
    for path in ("/channels/*", "/webhooks/*"):
        t.env.inject_error("*", path, status=503, times=None)


async def late_cards(t, leaving):
    """Erase someone, end the outage, and give the cards that then arrive."""
    await leaving.tap(await leaving("forget"), "Erase my data")
    t.env.backend.faults.clear()
    return await t.tam.watch(t.restart())


async def undo_without_doubt(gm):
    seen = await gm("undo")
    return await gm.tap(seen, "Undo it") if "Undo it" in labels(seen.card) else seen


async def test_a_late_pause_does_not_call_a_gm_who_has_left(t):
    await t.gm("table gm", player=t.tam, action="add")
    outage(t)
    await t.vex("pause")
    late = await late_cards(t, t.gm)
    assert "Play is paused" in late.table
    assert str(t.gm.id) not in late.table
    assert late.pinged == [t.tam.id]


async def test_a_late_recap_keeps_the_others(t):
    await t.vex("check", what="Athletics", difficulty=40)
    await t.mara("check", what="Athletics", difficulty=40)
    outage(t)
    t.env.inject_error("POST", "/interactions/*", status=503, times=5)
    await t.gm.actor.slash(t.channel, "session end")
    t.env.backend.faults.clear()
    outage(t)
    late = await late_cards(t, t.vex)
    assert str(t.mara.id) in late.table
    assert str(t.vex.id) not in late.table
    assert "Vex" not in late.table


async def test_a_button_that_their_move_answered_still_goes(t):
    await t.gm("table settings", dying=True)
    card = (await t.gm("damage", target="Mara", amount="99")).with_button("Decide")
    outage(t)
    await t.gm("heal", target="Mara", amount="full")
    await late_cards(t, t.gm)
    assert labels(t.now(card)) == []


async def test_a_strangers_roll_and_forget_leave_everyones_undo(either):
    t = either
    await t.gm("damage", target="Mara", amount="2")
    await t.tam("roll", dice="d6")
    await t.vex("damage", target="Vex", amount="3")
    await t.tam("roll", dice="d6")
    await forget(t.tam)
    await t.restart()
    assert "Vex takes 3" in (await t.vex("undo")).table
    await t.gm("damage", target="Vex", amount="1")
    assert "takes 1" in (await t.gm("undo")).table
    assert "Mara takes 2" in (await t.gm("undo")).table
    assert not any(character.wounds for character in (await t.stored()).characters.values())


@pytest.mark.parametrize(("leaver", "die"), [("vex", 40), ("tam", 55)])
async def test_one_rollers_forget_leaves_an_ask_open_for_the_others(t, leaver, die):
    who = f"Vex, Mara, <@{t.tam.id}>"
    asked = await t.gm("ask", what="Athletics", difficulty=50, goal=9, who=who)
    t.dice.queue = [55, die]
    await t.mara.tap(asked, "Roll")
    await getattr(t, leaver).tap(asked, "Roll")
    await forget(getattr(t, leaver))
    await t.restart()
    shown = text(t.now(asked.card))
    assert "2 of 9" in shown
    assert ("Vex" if leaver == "vex" else str(t.tam.id)) not in shown
    t.dice.queue = [55]
    await t.mara.tap(asked, "Roll")
    assert "3 of 9" in text(t.now(asked.card))


async def test_undo_never_brings_an_erased_player_back_and_takes_one_move_at_a_time(t):
    await t.fight()
    t.dice.queue = [90, 2, 2, 2]
    await t.vex("attack", target="Guard")
    await t.gm("damage", target="Mara", amount="2")
    await forget(t.vex)
    assert not any(b"Vex" in path.read_bytes() for path in t.path.parent.glob("game.db*"))
    await t.gm("undo")
    assert [(await t.character(name)).wounds for name in ("Mara", "Guard")] == [{}, {"Body": 6}]
    assert ERASED in (await t.gm("undo")).table
    assert not (await t.character("Guard")).wounds
    assert "Mara" in text(t.turn_card())
    while (undone := await undo_without_doubt(t.gm)).public:
        assert "Vex" not in undone.table + str(await t.stored())
    assert "nothing left" in undone.refusal


async def test_forget_says_whether_traces_remain(t, monkeypatch):
    assert "Traces" not in (await forget(t.vex)).own
    monkeypatch.setattr(vacuum, "REWRITE_AT_ONCE", 0)
    assert "Traces stay" in (await forget(t.mara)).own


async def test_forget_does_not_deny_a_table_that_it_cannot_read(t):
    await damage_table(t)
    assert "one cannot" in (await forget(t.vex)).own


async def test_forget_drops_a_waiting_import_at_a_table_where_one_never_sat(t):
    file = ("table.json", export.write_table(await t.stored()))
    other = t.guild.create_text_channel("other")
    gm = t.gm.at(other)
    await gm("table setup")
    await gm("npc add", name="Guard", sheet=GUARD)
    asked = await gm("table import", file=file)
    assert "Your data is erased" in (await forget(t.vex)).own
    await gm.tap(asked, "Replace them")
    assert t.vex.id not in (await t.env.bot.store.get(other.id)).seated()


async def test_an_undo_after_a_forget_does_not_destroy_a_character_that_was_handed_on(t):
    await t.gm("character give", character="Vex", player=t.tam)
    await forget(t.vex)
    await t.gm("undo")
    assert "Vex" in [c.name for c in (await t.stored()).characters.values()]


async def test_forget_leaves_no_name_in_the_line_of_one_who_got_away(t):
    await t.fight()
    await t.gm("encounter place", character="Guard", position=9)
    await forget(t.vex)
    log = (await t.mara("log")).own
    assert "Vex" not in log


async def test_forget_leaves_no_name_of_a_vehicle_that_another_left(t):
    await t.vex("character new", name="Skiff", sheet="AGI 2, END 9", kind="vehicle")
    await t.fight()
    await t.gm("act board", vehicle="Skiff", character="Mara")
    await t.gm("act leave", character="Mara")
    await forget(t.vex)
    log = (await t.mara("log")).own
    assert "Skiff" not in log


@pytest.mark.parametrize("fails", [False, True])
async def test_forget_leaves_no_name_in_anothers_queued_attack(t, fails):
    await t.fight()
    await t.mara("attack", target="Vex", queue=True)
    if fails:
        await t.gm("damage", target="Vex", amount="99")
        assert "Vex is down by now" in (await t.gm("encounter next")).table
    assert "will attack Vex" in (await t.mara("log")).own
    await forget(t.vex)
    assert "Vex" not in await t.mara.whole_log()


async def test_an_undo_shows_an_heir_nothing_that_its_first_player_took_off_a_sheet(t):
    await t.vex("character edit", sheet=VEX + '\nnote "I live in Elm Street"')
    assert (await t.character("Vex")).sheet.notes
    await t.vex("character edit", sheet=VEX)
    await t.vex("character new", name="Kit", sheet=VEX)
    for name in ("Kit", "Vex"):
        await t.gm("character give", character=name, player=t.tam)
    await forget(t.vex)
    while (await undo_without_doubt(t.gm)).public:
        table = await t.stored()
        assert "Elm Street" not in str(table)
        assert bool(lookup.playable(table, t.tam.id)) == bool(lookup.active(table, t.tam.id))


async def test_an_import_holds_nothing_of_someone_who_has_no_seat(t):
    file = json.loads(export.write_table(await t.stored()))
    file["focus_spent"] = {str(t.tam.id): 1, str(t.vex.id): 1}
    await t.gm.tap(await t.gm("table import", file=("table.json", json.dumps(file).encode())), "Replace them")
    assert (await t.stored()).focus_spent == {t.vex.id: 1}
    assert "nothing stored" in (await t.tam("forget")).refusal


async def test_forget_erases_a_player_for_good_and_the_fight_goes_on(t):
    await t.tam("character new", name="Quixotrix", sheet="AGI 50, STR 1")
    await t.tam("killswitch set", phrase="zugzwang zeppelin")
    await t.fight()
    await t.tam("encounter join")
    await t.tam("assist", player=t.vex)
    await t.vex("attack", target="Quixotrix")
    await t.gm("damage", target="Quixotrix", amount="1")
    await t.gm("undo")
    for _ in range(3):
        await t.gm("encounter next")
    assert labels((await t.tam.tap(await t.tam("forget"), "No, leave it")).card) == []
    assert b"Quixotrix" in on_disk(t)
    await t.tam.dm.tap(await t.tam.dm("forget"), "Erase my data")
    assert not [trace for trace in (b"Quixotrix", b"zugzwang", str(t.tam.id).encode()) if trace in on_disk(t)]
    assert f"{t.vex.mention}, your turn" in text(t.turn_card())
    assert "undid: Guard's turn ends.\n" in (await t.gm("undo")).table
    assert "nothing stored" in (await t.tam("forget")).refusal


async def test_forgetting_the_acting_player_starts_the_next_turn_once(t):
    await t.fight(initiative=10)
    await t.gm("effect add", target="Guard", name="Acid", damage="2")
    await t.vex.tap(await t.vex("forget"), "Erase")
    assert "Acid: −2 Body" in text(t.turn_card())
    await t.gm("encounter next")
    assert (await t.character("Guard")).track("Body") == 8


async def test_forgetting_a_player_whose_attack_is_paused_deals_no_untold_damage(d12):
    await d12.fight()
    d12.dice.load(11, 11, 11, 11, 5, 5)
    assert "Spend Mind" in (await d12.vex("attack", target="Guard")).table
    await d12.vex.tap(await d12.vex("forget"), "Erase")
    assert (await d12.character("Guard")).wounds == {}


async def test_a_gms_forget_leaves_their_ask_to_the_players_and_the_other_gm(t):
    await t.gm("table gm", player=t.tam, action="add")
    asked = await t.gm("ask", what="Athletics", difficulty=50, goal=9, who="Vex, Mara")
    t.dice.queue = [55]
    await t.mara.tap(asked, "Roll")
    await forget(t.gm)
    await t.restart()
    assert str(t.gm.id) not in repr(await t.stored())
    t.dice.queue = [55]
    await t.vex.tap(asked, "Roll")
    assert "3 of 9" in text(t.now(asked.card))


async def test_one_players_forget_leaves_another_the_phrase_that_is_on_its_way(t):
    t.env.inject_error("POST", "/users/*", status=503, times=None)
    await t.gm("killswitch deal")
    await forget(t.vex)
    t.env.backend.faults.clear()
    await t.env.advance_time(60)
    assert (len(t.vex.inbox), len(t.mara.inbox)) == (0, 1)


async def test_a_turn_card_whose_removal_is_unsent_goes_after_its_players_forget(t):
    await t.fight()
    for path in ("/channels/*", "/webhooks/*"):
        t.env.inject_error("*", path, status=503, times=None)
    await t.vex("encounter next")
    await forget(t.vex)
    t.env.backend.faults.clear()
    await t.env.advance_time(60)
    assert "Mara" in text(t.turn_card())
