"""Starting and ending a session, and its recap."""

from tests.scenes.harness import GUARD, labels, text
from tests.scenes.linking import linked


async def test_a_round_that_only_opened_is_not_counted(t):
    await t.fight()
    for _ in range(9):
        await t.gm("encounter next")
    assert "Round 4" in text(t.turn_card())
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
    assert "A quiet session" in (await t.gm("session end")).table


async def test_the_recap_after_an_import_does_not_name_a_hidden_npc(t):
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("damage", target="Lurker", amount="99")
    (file,) = (await t.gm("table export")).card.attachments
    await t.gm.tap(await t.gm("table import", file=(file.filename, await file.read())), "Replace them")
    assert (await t.character("Lurker")).hidden
    assert "Lurker" not in (await t.gm("session end")).table


async def test_a_new_session_offers_its_next_steps_where_it_was_started(t):
    dice = await linked(t)
    await t.vex("killswitch set", phrase="once and for all")
    await t.vex("killswitch say", phrase="once and for all")
    started = await t.gm.at(dice).tap(await t.gm.at(dice)("session start"), "End the session")
    assert "Start a fight" in [label for card in started.public for label in labels(card)]
    death = labels(t.channel.history(viewer=t.tam.actor)[-1])
    assert "Ready-made character" in death
    assert "Start a fight" not in death


async def test_a_session_offers_a_rest_and_full_heals_every_track(t):
    await t.gm("damage", target="party", amount="3", track="mind")
    t.dice.load(2, 3)
    assert (
        "Vex: Mind 7/8 (+2).\nMind: 🎲 1d6 [2]"
        in (await t.gm.tap(await t.gm("session start"), "Short rest")).table
    )
    assert "Vex is healed in full" in (await t.vex("heal", target="Vex", amount="Full")).table
    assert "Short rest" not in labels((await t.gm("session start")).public[-1])


async def test_starting_a_session_ends_the_open_one_with_its_recap(t):
    told = (await t.gm("session start")).table
    assert told.index("Session 1 recap") < told.index("Session 2 begins")
