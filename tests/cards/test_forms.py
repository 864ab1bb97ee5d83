import pytest

from bot.cards.common.card import Select
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Answers, Box, FieldForm, Menu, choices, handed_back
from bot.rules.model.values import RuleError


def test_answers_read_back_as_they_were_written():
    answers = Answers({"Who": ["Vex, the Bold", "› Mara"], "Story": ["Who: me", "", "  › indented"]})
    assert Answers.read(answers.write()) == answers


@pytest.mark.parametrize(
    ("typed", "number"), [("", None), (" 7 ", 7), ("+7", 7), ("−3", -3), ("1,000", 1000)]
)
def test_a_number_is_read_in_its_usual_spellings(typed, number):
    assert Answers({"Amount": [typed]}).number("Amount", -5, 1000) == number


@pytest.mark.parametrize("typed", ["2o", "1.5", "2,5", "-", "1001", "-6", "²"])
def test_any_other_number_is_refused_with_its_field_and_its_range(typed):
    with pytest.raises(RuleError, match="“Amount” takes a whole number from -5 to 1,000"):
        Answers({"Amount": [typed]}).number("Amount", -5, 1000)


def test_a_form_that_is_opened_again_has_the_answers_and_not_its_defaults():
    form = FieldForm("Ask", "ask", [Menu("Who", choices("AB"), ["A"]), Box("Reason", "none")])
    filled = form.filled_with(Answers({"Who": ["B"]}))
    assert filled.fields == [Menu("Who", choices("AB"), ["B"]), Box("Reason", "")]


def test_answers_that_are_too_long_for_a_card_come_back_as_a_file():
    written = "Text: " + "a" * 4000
    assert handed_back("No.", written, "page").file == ("what-you-typed.txt", written.encode())


@pytest.mark.parametrize("count", [1, 25, 26, 100, 101, 400])
def test_a_long_menu_offers_every_choice_once_over_its_pages(count):
    options = [(f"Guard {number}", str(number)) for number in range(count)]
    pages = [long_menu("Who?", "pick:1", options, "turn", page) for page in range(-(-count // 100))]
    menus = [[row for row in rows if isinstance(row, Select)] for rows in pages]
    assert [option for page in menus for menu in page for option in menu.options] == options
    assert all(len({menu.id for menu in page}) == len(page) <= 4 for page in menus)
