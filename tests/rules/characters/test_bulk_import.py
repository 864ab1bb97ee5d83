"""Many sheets at once, whole pools, companions and handing over."""

import pytest

from bot.formats.sheets import read_text
from bot.rules import checks, killswitch
from bot.rules.campaign import casts, characters, copying, editing, erasure, handover, readymade
from bot.rules.checks import assists
from bot.rules.combat import joining, turn_taking
from bot.rules.engine import lookup, targets
from bot.rules.killswitch import phrases
from bot.rules.model.table import MAX_PREGENS, MAX_SAVED_SHEETS
from bot.rules.rulesets import pools
from tests.rules.game import CHANNEL, GM, VEX, Game, M, T, V, refused
from tests.rules.helpers import bearer_name, numbered_sheets
from tests.rules.situations import PHRASE


def with_dog():
    return Game().do(V, characters.create, read_text("Name: Dog, STR 1, AGI 1, END 1"), True)


def test_a_cast_must_fit_the_table_and_a_replaced_sheet_takes_no_more_room():
    g = Game("d12").do(
        GM,
        casts.save,
        casts.Cast(numbered_sheets("Rat", MAX_SAVED_SHEETS), numbered_sheets("Kid", MAX_PREGENS)),
    )
    g.do(GM, casts.save, casts.Cast(numbered_sheets("RAT", 1, "STR 2"), numbered_sheets("kid", 1)))
    assert g.table.saved["Rat 0"].sheet.stat("STR") == 2
    assert "Replaced: Rat 0 and Kid 0." in g.notes
    assert g.heard_by(V) == ""
    with refused("101 saved sheets.*/npc remove"):
        g.do(GM, casts.save, casts.Cast(numbered_sheets("Eel", 1)))
    with refused("21 pregens.*/character pregens"):
        g.do(GM, casts.save, casts.Cast(pregens=numbered_sheets("Eel", 1)))
    with refused("“Rat 0”: A stat cannot be below 0"):
        g.do(GM, casts.save, casts.Cast(numbered_sheets("Rat", 1, "STR -1")))


def test_a_pregen_leads_the_offers_and_takes_the_place_of_ours_of_its_name():
    ours = [offer.name for offer in readymade.on_offer(Game().play(T))]
    pregen = read_text(f"Name: {ours[1]}, {VEX}")
    g = Game().do(GM, casts.save, casts.Cast(pregens=(pregen,)))
    offers = readymade.on_offer(g.play(T))
    assert [offer.name for offer in offers] == [ours[1], ours[0], *ours[2:]]
    assert offers[0].line == "Best at Ranged Weapons and Athletics. Has Rifle."
    assert g.do(T, characters.adopt)[ours[1]].sheet == pregen.sheet


@pytest.mark.parametrize(
    ("written", "rank", "rolls"),
    [
        ("Athletics 7", 2, 7),
        ("Athletics 5", 0, 5),
        ("Athletics 3", 0, 3),
        ("Athletics 1", 0, 3),
        ("Riddles 6 INT", 4, 6),
    ],
)
def test_a_whole_pool_becomes_the_rank_that_rolls_it(written, rank, rolls):
    ruleset, name = Game("d12").play(GM).ruleset, written.split()[0]
    read = pools.as_ranks(ruleset, read_text(f"STR 5, END 3, INT 2, {written}"))
    assert read.sheet.rank(name) == rank
    assert sum(term.amount for term in ruleset.rate(read.sheet, name, None, None, None)) == rolls
    assert ("rolls 3, not 1" in read.remarks[0]) == (written == "Athletics 1")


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


def test_a_character_that_is_handed_over_leaves_its_phrase_behind():
    g = Game().do(V, killswitch.choose, PHRASE).do(GM, handover.give, "Vex", T)
    assert (lookup.active(g.table, V), lookup.active(g.table, T).name) == (None, "Vex")
    assert bearer_name(g, V) is None
    with refused("no living character"):
        g.do(V, killswitch.say, PHRASE)
    assert bearer_name(g.pc(V, "Juno", VEX), V) == "Juno"


def test_handing_over_keeps_the_new_players_own_character_active_and_ends_its_help():
    g = Game().do(V, assists.assist, M).do(GM, handover.give, "Vex", M)
    assert lookup.active(g.table, M).name == "Mara"
    assert not g.table.assists


def test_the_bot_dms_a_new_player_only_after_their_first_move():
    g = Game().do(GM, handover.give, "Vex", T)
    assert g.table.reachable() == {GM, M}
    assert T in g.do(T, characters.use, "Vex").table.reachable()


def test_handing_over_is_refused_while_something_holds_the_character():
    g = Game().npc("Ghost", hidden=True).do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    g.do(GM, checks.ask, "STR", 50, who="Mara").gather().npc("Rat", count=2, together=True)
    for name, saying in {"Ghost": "/npc reveal", "Vex": "scene", "Mara": "/skip", "Rat 1": "group"}.items():
        with refused(saying):
            g.do(GM, handover.give, name, T)
    with refused("already"):
        g.do(GM, handover.give, "Mara", M)
    for sheet in numbered_sheets("Kid", characters.MAX_OWN_CHARACTERS):
        g.do(T, characters.create, sheet)
    with refused("has 25 characters"):
        g.npc().do(GM, handover.give, "Guard", T)


def test_an_npc_that_is_handed_over_keeps_its_turn():
    g = Game().fight().next(2).do(GM, handover.give, "Guard", T)
    assert g["Guard"].side == "players"
    assert g.do(T, turn_taking.end_turn).turn == "Vex"
    assert g.encounter.channel == CHANNEL


def test_only_the_new_players_erasure_takes_the_character():
    g = Game().do(V, checks.check, "STR", 90, dice=[5]).do(GM, handover.give, "Vex", T)
    assert not g.table.checks
    assert g["Vex"].id in erasure.forget(g.play(V)).characters
    assert g["Vex"].id not in erasure.forget(g.play(T)).characters


def test_a_near_miss_of_what_is_brought_or_removed_is_asked_about():
    others = {"#north": Game().npc().table}
    g = Game().do(GM, casts.save, casts.Cast(pregens=(read_text("Name: Wren, STR 2"),)))
    assert list(g.do(GM, copying.bring_npc, others, "Gaurd", answer="Guard").table.saved) == ["Guard"]
    assert g.do(M, copying.bring_character, others, "Marra", answer="Mara")["Mara 2"].player == M
    assert g.do(GM, casts.remove_pregen, "Wrenn", answer="Wren").table.pregens == {}
