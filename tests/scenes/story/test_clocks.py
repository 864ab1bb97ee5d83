from bot.demo.reading import labels
from tests.scenes.harness import text
from tests.scenes.helpers import private_thread


def live(t, channel=None):
    history = (channel or t.channel).history(viewer=t.tam.actor)
    return [message for message in history if "+1" in labels(message)]


async def test_a_clock_is_moved_on_its_card_undone_and_carried_in_a_file(t):
    await t.gm("clock", name="Alarm", size=2)
    (card,) = live(t)
    assert "Only the GM" in (await t.vex.tap(card, "+1")).refusal
    assert "empty already" in (await t.gm.tap(card, "−1")).refusal
    assert "No clock is called “Alram”" in (await t.gm("clock", name="Alram", by=1)).refusal
    await t.restart()
    await t.gm.tap(card, "+1")
    assert "▰▱ 1/2" in text(t.now(card))
    assert "Alarm · 1/2" in (await t.vex("player")).own

    assert "“Alarm” is full" in (await t.gm("clock", name="alarm", by=5)).table
    assert "▰▰ Full" in text(t.now(card))
    await t.gm("undo")
    await t.gm.tap(card, "Remove")
    assert not live(t)
    await t.gm("undo")
    assert [text(each) for each in live(t)] == ["🕒 Alarm\n▰▱ 1/2"]

    file = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm("clock", name="Flood")
    asked = await t.gm("table import", file=("table.json", file))
    assert "clocks" in asked.own
    await t.gm.tap(asked, labels(asked.card)[0])
    assert [text(each) for each in live(t)] == ["🕒 Alarm\n▰▱ 1/2"]


async def test_players_learn_nothing_of_a_hidden_clock_or_one_in_a_private_thread(either):
    t = either
    listing = await t.gm.tap(await t.gm("gm"), "Clocks")
    form = await t.gm.tap(listing, "New clock")
    listing = await t.gm.fill_in(form, {"What": "Ritual", "Steps": 4, "Who": "Hide"})
    page = await t.gm.tap(await t.gm.pick(listing, "Ritual"), "+1")
    await t.gm("clock", name="Ritual", by=2)
    await t.gm("undo")
    thread = await private_thread(t, t.gm)
    await t.gm.at(thread)("clock", name="Betrayal")
    await t.gm("clock", name="Betrayal", by=1)

    assert "Ritual · 1/4 · hidden" in (await t.gm("gm")).own
    assert f"Betrayal · 1/6 · only in <#{thread.id}>" in (await t.gm("gm")).own
    assert await t.gm.suggest("clock", "name") == ["Ritual", "Betrayal"]
    assert await t.vex.suggest("clock", "name") == []
    await t.vex("player")
    known = await t.vex.whole_log() + t.everything(t.vex)
    assert "Ritual" not in known
    assert "Betrayal" not in known

    assert "Ritual\n▰▱▱▱ 1/4" in (await t.gm.tap(page, "Reveal")).table
    await t.gm("undo")
    assert not live(t)
