"""A move that must ask first: its buttons make the same request again, with the answer."""

import pytest

from bot.rules.model.questions import QuestionError
from bot.runtime import requests
from bot.runtime.requests import Command, Press
from tests.scenes.harness import labels, parts


async def second_attack(t):
    """Have the GM tap for a guard's second attack of one turn."""
    await t.fight()
    await t.gm("encounter next")
    await t.gm("encounter next")
    menu = await t.gm.tap(t.turn_card(), "Attack")
    t.dice.load(1)
    await t.gm("attack", target="Vex")
    return await t.gm.tap(menu, "Vex")


async def test_a_gms_button_asks_before_it_breaks_a_rule(t):
    asked = await second_attack(t)
    assert asked.refusal == "Guard has already acted this turn (attack)."
    assert labels(asked.card) == ["Do it anyway", "No, leave it"]


async def test_an_answer_outlives_a_restart_and_takes_the_buttons_away(t):
    asked = await second_attack(t)
    await t.restart()
    t.dice.load(99, 3)
    done = await t.gm.tap(asked, "Do it anyway")
    assert "Guard attacks Vex" in done.table
    assert (await t.character("Vex")).wounds == {"Body": 3}
    assert labels(t.now(asked.card)) == ["Move", "More…", "End turn"]


async def test_an_answer_that_is_tapped_twice_counts_once(t):
    asked = await second_attack(t)
    yes = next(part.custom_id for part in parts(asked.card) if getattr(part, "label", "") == "Do it anyway")
    t.dice.load(99, 3, 99, 3)
    await t.gm.press_id(asked.card, yes)
    again = await t.gm.press_id(asked.card, yes)
    assert again.refusal == "You have answered that already, and it counted once."
    assert (await t.character("Vex")).wounds == {"Body": 3}


async def test_no_changes_nothing_and_takes_the_buttons_away(t):
    asked = await second_attack(t)
    before = await t.stored()
    await t.gm.tap(asked, "No, leave it")
    assert await t.stored() == before
    assert labels(t.now(asked.card)) == []


async def test_an_answer_that_comes_too_late_is_refused_in_the_questions_place(t):
    asked = await second_attack(t)
    await t.gm.tap(t.turn_card(), "End turn")
    late = await t.gm.tap(asked, "Do it anyway")
    assert not late.public
    assert labels(t.now(asked.card)) == []


@pytest.mark.parametrize(
    "asked",
    [
        Command("session end", {}),
        Command("counter", {"name": 'a "b" who:c \\', "amount": -5, "private": True}),
        Press("attack:1:2:0:3"),
        Press("typed~ab:1:2:delay", "the door\nopens"),
    ],
)
def test_a_request_reads_back_as_it_was_written(asked):
    assert requests.read(requests.write(asked)) == asked


async def test_a_question_about_a_form_shows_what_was_typed_and_no_id(t):
    await t.gm("npc save", name="Guard", sheet="STR 2, END 2")
    form = await t.gm.tap(await t.gm("npc save", name="Guard", sheet="STR lots"), "Mend it")
    asked = await t.gm.fill(form, "STR 7\nEND 2")
    assert asked.refusal.splitlines()[1:] == ["STR 7", "END 2"]
    await t.restart()
    saved = await t.gm.tap(asked, "Replace it")
    assert "STR 7" in saved.own
    assert not saved.public


def test_a_question_about_a_long_press_shows_no_id():
    press = Press(f"attack_several:1000:1001:0:{','.join(map(str, range(1002, 1014)))}")
    card = requests.question_card(QuestionError("Sure?", {"Yes": "1"}), requests.Request(2**62, press))
    ids = [button.id for button in card.rows[0]]
    assert card.kept is None
    assert requests.answered(ids[0].partition(":")[2], ids, "").asked == press
