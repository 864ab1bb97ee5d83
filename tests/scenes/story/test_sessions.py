"""Cards, notices and recaps tell what really happened."""

import re

import pytest

from tests.scenes.harness import GUARD, labels, text


async def test_healing_and_damage_say_what_changed(t):
    await t.gm("damage", target="Vex", amount="3")
    assert "healed 3 Body: Body 12/12" in (await t.gm("heal", target="Vex", amount="50")).table
    assert (
        "takes 12 damage to Body, all that was left"
        in (await t.gm("damage", target="Vex", amount="50")).table
    )
    await t.gm("damage", target="Mara", amount="9")
    await t.gm("npc add", name="Guard", sheet=GUARD)
    t.dice.load(99, 6)
    assert (
        "2 damage to Body, all that was left"
        in (await t.gm("attack", target="Mara", character="Guard")).table
    )


async def test_the_table_does_not_learn_what_a_fallen_npc_had_left(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    assert "takes 50 damage to Body: down" in (await t.gm("damage", target="Guard", amount="50")).table
    assert "takes 10 damage" in (await t.gm("log")).own


async def test_a_round_that_only_opened_is_not_counted(t):
    await t.fight()
    for _ in range(9):
        await t.gm("encounter next")
    assert "Round 4" in text(t.board())
    assert "after 3 rounds" in (await t.gm("encounter end")).table
    await t.gm("undo")
    await t.vex("act cover")
    assert "after 4 rounds" in (await t.gm("encounter end")).table


async def test_each_recap_counts_its_own_sessions_rounds(t):
    await t.fight()
    for rounds in (2, 1):
        for _ in range(3 * rounds):
            await t.gm("encounter next")
        if rounds == 1:
            await t.gm("encounter end")
        assert f"1 encounter, {rounds} round" in (await t.gm("session start")).table


async def test_who_fell_names_a_hidden_npc_only_once_it_is_revealed(t):
    for name in ("Lurker", "Spy", "Mole"):
        await t.gm("npc add", name=name, sheet=GUARD, hidden=True)
        await t.gm("damage", target=name, amount="99")
    await t.gm("npc reveal", name="Lurker")
    await t.gm("npc remove", name="Mole")
    assert (await t.gm("session end")).table.endswith("Who fell\nLurker")


async def test_a_recap_of_secret_rolls_is_true_and_gives_nothing_away(t):
    asked = await t.gm("ask", what="STR", difficulty=77, secret=True)
    await t.vex.tap(asked.card, "Roll")
    assert (await t.gm("session start")).table.count("1 roll against a secret difficulty") == 1
    await t.gm("reveal")
    await t.vex("check", what="INT", private=True)
    assert "Nothing to add" in (await t.gm("session end")).table


async def test_a_warning_is_whole_whatever_the_name_holds(t):
    await t.gm("npc add", name="Dr. Voss", sheet=GUARD)
    await t.gm("damage", target="Dr. Voss", amount="99")
    warned = await t.gm("attack", target="Vex", character="Dr. Voss")
    assert warned.own == "⚠️ Dr. Voss is down. Allowed, as you are the GM."


async def test_an_undone_attack_and_notice_are_marked_even_after_a_restart(t):
    await t.fight()
    t.dice.load(99, 1, 1, 1)
    attack = (await t.vex("attack", target="Guard")).public[-1]
    notice = (await t.gm("damage", target="Mara", amount="2")).public[-1]
    await t.restart()
    for card, story in ((notice, "Mara takes 2"), (attack, "Vex attacks Guard")):
        assert "Undone" not in text(t.now(card))
        await t.gm("undo")
        assert f"Undone: ~~{story}" in text(t.now(card))


async def test_an_undone_win_reopens_the_contest_on_its_own_card(t):
    card = (await t.vex("contest start", what="CHA", against="Mara")).card
    t.dice.load(90, 5)
    await t.vex.tap(card, "Roll")
    await t.mara.tap(card, "Roll")
    await t.gm("damage", target="Vex", amount="1")
    for _ in range(2):
        await t.gm("undo")
    assert ("wins" in text(t.now(card)), "Roll" in labels(t.now(card))) == (False, True)
    for _ in range(2):
        await t.gm("undo")
    assert ("Undone" in text(t.now(card)), labels(t.now(card))) == (True, [])


async def test_an_undone_reveal_takes_the_public_card_back(t):
    await t.vex("check", what="STR", private=True)
    shown = (await t.vex("reveal")).card
    await t.gm("undo")
    assert "Undone" in text(t.now(shown))


async def test_the_gm_is_told_which_hidden_npc_an_undo_brings_back(t):
    await t.fight(name="Lurker", hidden=True, initiative=12)
    await t.gm("npc remove", name="Lurker")
    assert "Removed from the table: Lurker" in (await t.gm("undo")).own
    assert "Lurker" not in t.everything(t.vex)


async def test_a_track_that_is_not_there_is_not_hurt(t):
    await t.gm("npc add", name="Drone", sheet="STR 3, AGI 3, INT 1")
    assert "has no Soul to lose" in (await t.gm("damage", target="Drone", amount="1", track="soul")).table
    t.dice.load(99)
    assert "has no Soul to lose" in (await t.vex("attack", target="Drone", defense="sd")).table
    await t.gm("encounter start", kind="social")
    card = await t.vex("contest start", what="CHA", against="Drone")
    t.dice.load(90, 5)
    await t.vex.tap(card, "Roll")
    assert "Drone loses 1 Mind." in (await t.gm.tap(card, "Roll")).table
    assert "Soul" not in (await t.gm("npc list")).own


async def test_a_d12_table_reads_only_its_own_words_and_numbers(d12):
    t = d12
    await t.fight(hidden=True, initiative=12)
    form = (await t.tam("character new", name="Tam")).result.modal
    shown = [
        (await t.vex("status")).own,
        (await t.vex("table settings")).own,
        form["components"][0]["component"]["placeholder"],
        (await t.tam.at(t.channel)("character ready", name="Sable")).own,
        *[(await t.vex("help", topic=topic)).own for topic in ("sheets", "dice", "gm", "privacy")],
    ]
    assert not re.search(
        r"\bGM\b|d100|stress|combat_base|focus_per|Athletics \d\d|: ranged \dd6", "\n".join(shown)
    )
    assert "Story Guide's turn" in shown[0]
    assert "no effect in d12" in (await t.gm("table settings", combat_base=3)).own


@pytest.mark.parametrize(
    ("ruleset", "weapon", "remark"),
    [("d100", "3d6", "gear dice count only in d12"), ("d12", "+10", "damage dice count only in d100")],
)
async def test_a_sheet_shows_only_the_numbers_that_its_ruleset_applies(empty, ruleset, weapon, remark):
    await empty.gm("table setup", ruleset=ruleset)
    made = (await empty.vex("character new", name="Vex", sheet="STR 1, weapon Rifle: ranged 3d6 +10")).own
    assert (
        f"Rifle (Ranged Weapons {weapon})" in made.replace("ranged", "Ranged Weapons"),
        remark in made,
    ) == (True, True)
    assert b"+10 3d6" in await (await empty.vex("character export")).card.attachments[0].read()


async def test_someone_whose_slot_has_passed_is_not_ticked_off(t):
    await t.fight()
    await t.gm("damage", target="Mara", amount="99")
    await t.gm("encounter next")
    await t.gm("heal", target="Mara", amount="1")
    await t.gm("npc add", name="Hare", sheet="AGI 20")
    board = text(t.board())
    assert (board.count("next round"), board.count("✓"), "✓ Vex" in board) == (2, 1, True)
    await t.gm("encounter next")
    assert "next round" not in text(t.board())
