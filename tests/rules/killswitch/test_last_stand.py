"""The blows and the deed of a scene, and the memorial that it leaves."""

from bot.cards.killswitch import last_stand as cards
from bot.formats import export
from bot.rules import killswitch
from bot.rules.campaign import characters, sessions
from bot.rules.combat import abilities, attacks
from bot.rules.health import blows, harm
from bot.rules.killswitch import last_stand
from bot.rules.model.memorial import MAX_BLOWS, MAX_DEED, MAX_MEMORIALS, Memorial
from tests.rules.game import GM, M, V, equipped, refused
from tests.rules.helpers import OTHER_PHRASE
from tests.rules.situations import PHRASE


def say(g):
    return g.do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)


def test_a_blow_is_settled_once_and_may_be_settled_after_the_death(g):
    key = say(g.npc()).do(V, attacks.attack, "Guard").check.id
    g.do(GM, killswitch.finish, answer="Finish anyway").do(GM, blows.settle, key, 3)
    assert g["Guard"].wounds == {"Body": 3}
    with refused("That blow is over"):
        g.do(GM, blows.settle, key)


def test_bringing_down_an_area_tells_players_no_number_and_no_hidden_name():
    g = equipped("weapon Charge: ranged 3d6 area").npc().npc("Lurker", hidden=True)
    key = say(g).do(GM, attacks.attack, "Guard, Lurker", "Charge", character="Vex").check.id
    g.do(GM, blows.settle, key)
    assert g["Guard"].down
    assert g["Lurker"].down
    assert g.heard_by(V) == "💥 Vex brings Guard down."
    assert g.do(GM, killswitch.finish).table.memorials[0].felled == ("Guard",)


def test_cancelling_drops_the_blows_and_the_deed(g):
    say(g.npc()).do(V, attacks.attack, "Guard").do(V, last_stand.tell, g.table.phrases[V].id, "I run")
    g.do(GM, killswitch.cancel)
    assert (g.table.blows, g.table.deeds, g.table.memorials) == ({}, {}, ())


def test_blows_deeds_and_memorials_are_bounded(g):
    say(g.npc())
    for _ in range(MAX_BLOWS + 1):
        g.do(V, attacks.attack, "Guard")
    assert len(g.table.blows) == MAX_BLOWS
    assert g.check.id in g.table.blows
    with refused("Shorten it"):
        g.do(V, last_stand.tell, g.table.phrases[V].id, "x" * (MAX_DEED + 1))
    for _ in range(MAX_MEMORIALS + 1):
        say(g.do(GM, killswitch.finish, answer="Finish anyway").do(GM, characters.fate, "Vex", False))
    assert len(g.table.memorials) == MAX_MEMORIALS


def test_a_memorial_counts_the_sessions_and_outlasts_the_sheet(g):
    g.do(GM, sessions.start).do(GM, sessions.start)
    assert export.read_table(export.write_table(g.table)).characters[0].sessions == 2
    g.now = 500
    say(g).do(V, last_stand.tell, g.table.phrases[V].id, "I hold the door").do(GM, killswitch.finish)
    g.do(V, characters.delete, "Vex")
    assert g.table.memorials == (
        Memorial("Vex", V, PHRASE, 500, deed="I hold the door", session=3, sessions=3),
    )


def test_the_card_gives_the_time_played_where_sessions_do_not():
    def footer(**known):
        return cards.memorial(Memorial("Vex", V, PHRASE, 20_000, **known)).body.partition("\n\n")[2]

    assert footer(sessions=1, since=9000) == "-# At this table for 3 hours\n-# Died on <t:20000:D>"
    assert footer(sessions=1, since=19_990) == "-# Played for 1 session\n-# Died on <t:20000:D>"
    assert footer() == "-# Died on <t:20000:D>"


def test_a_healing_blow_passes_over_whoever_cannot_be_healed():
    g = equipped("ability Mend: roll Medicine heals Body").npc().npc("Ghost", "SPI 3")
    g.do(GM, harm.damage, "Mara, Guard", "Body", 3)
    key = say(g).do(V, abilities.activate, "Mend", target="Ghost, Mara, Guard").check.id
    g.do(M, killswitch.choose, OTHER_PHRASE).do(M, killswitch.say, OTHER_PHRASE)
    g.do(GM, blows.settle, key, 2)
    assert (g["Mara"].wounds, g["Guard"].wounds) == ({"Body": 3}, {"Body": 1})


def test_a_healing_blow_that_can_heal_nobody_does_not_wait():
    g = equipped("ability Mend: roll Medicine heals Body").npc("Ghost", "SPI 3")
    key = say(g).do(V, abilities.activate, "Mend", target="Ghost").check.id
    assert not blows.waits(g.table, key)
