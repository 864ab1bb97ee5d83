"""`/forget` takes from the log only the notes about the person who asked."""

import random
from collections import Counter

import pytest

from bot.rules.model.viewer import Viewer
from bot.store import erasing
from tests.scenes.harness import GUARD, VEX
from tests.scenes.helpers import forget, on_disk


async def download(person):
    return (await (await person("log", download=True)).card.attachments[0].read()).decode()


def some_command(t, pick, leaver):
    """Choose who does what next. Many of these commands are about several people at once."""
    player = pick.choice([t.vex, t.mara, t.tam])
    name = pick.choice(["Vexley", "Marisol", "Tamsin", "Guard"])
    several = pick.choice(["party", f"Guard, {name}", name])
    return pick.choice(
        [
            (t.gm, "damage", {"target": several, "amount": "1"}),
            (t.gm, "heal", {"target": several, "amount": "9"}),
            (t.gm, "counter", {"name": "Credits", "amount": 2, "who": "party"}),
            (t.gm, "rest", {"length": "short"}),
            (t.gm, "effect add", {"target": several, "name": "Acid", "damage": "1", "rounds": 2}),
            (t.gm, "ask", {"what": "STR", "difficulty": 9, "who": several}),
            (t.gm, "attack", {"target": name, "character": "Guard"}),
            (t.gm, "check", {"what": "STR", "character": name, "private": True}),
            (t.gm, pick.choice(["skip", "undo"]), {}),
            (t.gm, "encounter next", {}),
            (player, "encounter next", {}),
            (player, "attack", {"target": name, "queue": pick.random() < 0.5}),
            (player, "check", {"what": "STR", "private": pick.random() < 0.3}),
            (player, "roll", {"dice": "d6", "blind": pick.random() < 0.3}),
            (player, "assist", {"player": leaver}),
            (player, "oppose", {"what": "STR", "against": name}),
            (player, "act defend", {"against": name}),
            (player, "undo", {}),
        ]
    )


async def notes_in_the_log(t):
    page = await t.env.bot.store.log(t.channel.id, Viewer(gm=True), size=None)
    return [(logged.undone, note) for logged in page.entries for note in logged.entry.notes]


async def test_a_party_award_and_a_rest_stay_in_the_log_for_the_others(either):
    t = either
    await t.gm("character set", character="Mara", changes="counter Credits 0")
    await t.gm("character set", character="Vex", changes="counter Credits 0")
    await t.gm("counter", name="Credits", amount=5, who="party")
    await t.gm("rest", length="short")
    await forget(t.vex)
    log = await download(t.mara)
    assert "Mara's Credits: 0 → 5" in log
    assert "A short rest. Mara: nothing to heal" in log
    assert "Vex" not in log


async def test_what_is_left_is_still_found_by_character(t):
    await t.gm("damage", target="party", amount="2")
    await forget(t.vex)
    assert "Mara takes 2" in (await t.mara("log", character="Mara")).own


async def test_what_a_players_move_did_to_others_stays_with_no_actor(t):
    await t.fight()
    await t.vex("encounter next")
    await forget(t.vex)
    entry = (await t.env.bot.store.log(t.channel.id, Viewer(gm=True))).entries[-1].entry
    assert [note.text for note in entry.notes] == ["Round 1: Mara's turn."]
    assert entry.actor == 0


async def test_what_is_left_of_a_move_can_be_undone_and_is_quoted(t):
    await t.gm("damage", target="party", amount="2")
    await forget(t.vex)
    await t.restart()
    assert "undid: Mara takes 2" in (await t.gm("undo")).table
    assert not (await t.character("Mara")).wounds


async def test_an_undone_move_stays_marked(t):
    await t.gm("damage", target="party", amount="2")
    await t.gm("undo")
    await forget(t.vex)
    assert "**Undone:** Mara takes 2" in await download(t.mara)


async def test_a_gms_forget_leaves_the_story_and_its_secrets_secret(t):
    await t.gm("table gm", player=t.tam, action="add")
    await t.gm("npc add", name="Spy", sheet=GUARD, hidden=True)
    await t.gm("damage", target="Mara", amount="2")
    await t.gm("check", what="STR", character="Spy", private=True)
    await forget(t.gm)
    assert "Mara takes 2" in await download(t.mara)
    assert "Spy" not in await download(t.mara)
    assert "Spy · Strength" in await download(t.tam)
    assert str(t.gm.id).encode() not in on_disk(t)


async def test_the_download_names_people_as_they_were_then(t):
    await t.gm("character new", name="Rook", sheet=VEX)
    await t.vex("roll", dice="d6 # first")
    await t.tam("roll", dice="d6 # visiting")
    await t.gm("character give", character="Vex", player=t.tam)
    await t.vex("character new", name="Kit", sheet=VEX)
    await t.vex("roll", dice="d6 # second")
    await t.gm("table gm", player=t.mara, action="replace")
    await t.restart()
    log = await download(t.mara)
    assert "The GM runs this table" in log
    assert "The GM brings Rook" in log
    assert "Mara's player brings Mara" in log
    assert "Vex's player rolls 1d6 · first" in log
    assert f"Player {t.tam.id} rolls 1d6 · visiting" in log
    assert "Kit's player rolls 1d6 · second" in log


async def test_an_undo_quotes_people_as_its_move_named_them(t):
    await t.tam("character new", name="Kit", sheet=VEX)
    await t.gm.tap(await t.gm("undo"), "Undo it")
    assert "The GM undid: Kit's player brings Kit" in await download(t.gm)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "who", "seed"), [("d100", "vex", 1), ("d12", "mara", 2), ("d100", "gm", 3), ("d12", "tam", 4)]
)
async def test_after_random_play_forget_takes_all_of_one_persons_notes_and_no_others(
    empty, monkeypatch, ruleset, who, seed
):
    t = empty
    pick = random.Random(seed)
    leaver = getattr(empty, who)
    monkeypatch.setattr(erasing, "A_STEP", 7)
    t.ruleset = ruleset
    t.dice.__init__(seed)
    cast = {"vex": "Vexley", "mara": "Marisol", "tam": "Tamsin"}
    await t.gm("table setup", ruleset=ruleset)
    await t.gm("encounter start")
    for player, name in cast.items():
        await getattr(t, player)("character new", name=name, sheet=f"{t.sheet(VEX)}, counter Credits 0")
        await getattr(t, player)("encounter join")
    await t.gm("npc add", name="Guard", sheet=f"{t.sheet(GUARD)}, Body 99")
    await t.gm("encounter begin")
    for _ in range(120):
        person, command, options = some_command(t, pick, leaver)
        await person(command, **options)
    traces = [str(leaver.id), *([cast[who]] if who in cast else [])]

    def is_theirs(note):
        words = f"{note.text} {note.gm_text}"
        return leaver.id in note.players or any(trace in words for trace in traces)

    def as_read(notes):
        return [(undone, note.text, note.gm_text, note.only is None) for undone, note in notes]

    before = await notes_in_the_log(t)
    others = [(undone, note) for undone, note in before if not is_theirs(note)]
    assert Counter(is_theirs(note) for _, note in before).keys() == {True, False}
    await forget(leaver)
    # The erasure may begin a turn, whose notes come after the rest.
    assert as_read(await notes_in_the_log(t))[: len(others)] == as_read(others)
    assert [trace for trace in traces if trace.encode() in on_disk(t)] == []
