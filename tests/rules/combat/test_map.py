"""What the map shows of an encounter."""

from bot.cards.combat.views import map as map_view
from bot.rules.campaign import npcs
from bot.rules.combat import grouping, turn_taking
from bot.rules.health import harm
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import GM


def test_the_map_does_not_tell_that_a_fallen_npc_has_a_hidden_mate(g):
    g.gather().npc(count=2, together=True, hidden=True).do(GM, npcs.reveal, "Guard 1")
    g.do(GM, turn_taking.begin).do(GM, harm.damage, "Guard 1", "Body", 99).next(2)
    assert g.turn == "Guard 2"
    assert g.turn_card().acting is None
    seen = map_view.view(g.table, g.encounter, PUBLIC)
    assert seen.whose_turn == "GM"
    assert seen.measured_from is None
    assert not any(token.acting for token in seen.tokens)


def test_the_map_marks_all_who_were_parted_on_their_turn(g):
    g.gather().npc(count=2, together=True).do(GM, turn_taking.begin).next(2)
    g.do(GM, grouping.group, "Guard", False)
    seen = map_view.view(g.table, g.encounter, PUBLIC)
    assert [token.name for token in seen.tokens if token.acting] == ["Guard 1", "Guard 2"]
