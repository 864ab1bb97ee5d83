"""A player's companions (G4)."""

from bot.formats.sheets import read_text
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, editing
from bot.rules.combat import joining, turn_taking
from bot.rules.engine import lookup, targets
from bot.rules.killswitch import phrases
from tests.rules.game import GM, VEX, Game, V, refused
from tests.rules.helpers import bearer_name
from tests.rules.situations import PHRASE


def with_dog():
    return Game().do(V, characters.create, read_text("Name: Dog, STR 1, AGI 1, END 1"), True)


def test_g4_a_companion_is_never_the_active_character():
    g = with_dog()
    with refused("Dog is a companion"):
        g.do(V, characters.use, "Dog")
    g.do(V, editing.load, read_text("Name: Dog, STR 2"), "replace")
    assert lookup.active(g.table, V).name == "Vex"
    g.do(V, characters.delete, "Vex")
    for kind in ("object", "animal"):
        g.do(V, editing.edit, "Dog", read_text(f"Kind: {kind}, STR 2"))
    assert lookup.active(g.table, V) is None
    assert g["Dog"].companion


def test_g4_a_companion_never_bears_the_phrase():
    g = with_dog().do(V, killswitch.choose, PHRASE)
    with refused("bears no phrase"):
        g.do(V, killswitch.rebind, "Dog")
    g.do(GM, characters.fate, "Vex", True)
    assert phrases.armed(g.table, V) is None
    assert bearer_name(g.pc(V, "Juno", VEX), V) == "Juno"


def test_g4_a_companion_is_played_on_its_turn_and_is_still_not_of_the_party():
    g = with_dog().gather().do(V, joining.join, None, "Dog").do(GM, turn_taking.begin).next(2)
    assert g.turn == g.play(V).own(None).name == "Dog"
    assert [c.name for c in targets.find(g.play(GM), "party")] == ["Vex", "Mara"]
    assert [c.name for c in targets.find(g.play(GM), f"dog, <@{V}>")] == ["Dog", "Vex"]
    assert [seat.who.name for seat in g.do(GM, checks.ask, "STR", 50).check.seats] == ["Vex", "Mara"]
