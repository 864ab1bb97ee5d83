"""Nobody can grow a table without end, or crowd its players out."""

import random
from contextlib import suppress

import msgspec
import pytest

from bot.formats import export
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, npcs, tables, waiting, waits
from bot.rules.campaign.bounds import MAX_KEPT_ROLLS, MAX_VISITORS
from bot.rules.checks import assists, contests, focus, free_rolls
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.links import Links
from bot.rules.model.phrase import Phrase
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.table import MAX_SAVED_SHEETS
from bot.rules.model.values import RuleError, replace
from tests.rules.game import CHANNEL, GM, VEX, Game, M, T, V, refused
from tests.rules.situations import PHRASE, throw_of

CROWD = range(1000, 1000 + 2 * MAX_VISITORS)
LATEST = list(CROWD[-MAX_VISITORS:])


def throw(g, user):
    g.do(user, free_rolls.throw, throw_of(user), True)


def check(g, user):
    g.do(user, checks.check, "Athletics", 20, private=True)


def fail(g, user):
    g.do(user, checks.check, "Athletics", 20, 90, stress=True, dice=[1])


def rescue(g, user):
    fail(g, user)
    g.do(user, focus.focus)


def away(g, user):
    g.do(user, waiting.set_away, True)


def choose(g, user):
    g.do(user, killswitch.choose, PHRASE)


def be_helped(g, user):
    g.do(M, assists.assist, user)


def throwers(table):
    return [each.player for each in table.throws]


def callers(table):
    return [each.caller for each in table.checks.values()]


@pytest.mark.parametrize(
    ("act", "holders"),
    [
        (throw, throwers),
        (check, callers),
        (fail, callers),
        (rescue, lambda table: table.focus_spent),
        (rescue, lambda table: table.session.tallies),
        (away, lambda table: table.away),
        (choose, lambda table: table.phrases),
        (be_helped, lambda table: [each.player for each in table.assists]),
    ],
)
def test_visitors_push_out_only_visitors(g, act, holders):
    for user in (V, *CROWD):
        act(g, user)
    assert list(holders(g.table)) == [V, *LATEST]
    act(g, GM)
    assert list(holders(g.table)) == [V, *LATEST, GM]


@pytest.mark.parametrize(("act", "holders"), [(throw, throwers), (check, callers)])
def test_whoever_keeps_most_private_rolls_makes_room(g, act, holders):
    act(g, V)
    for user in CROWD[:25]:
        g.pc(user, f"Extra {user}", VEX)
        for _ in range(10):
            act(g, user)
    assert len(holders(g.table)) == MAX_KEPT_ROLLS
    g.do(V, free_rolls.reveal)


def test_a_crowd_pushes_out_no_phrase_that_was_dealt_or_that_outlived_its_character(g):
    g.do(GM, killswitch.deal, lambda: "dealt before a character", T)
    g.do(V, killswitch.choose, PHRASE).do(V, characters.delete, "Vex")
    for user in CROWD:
        choose(g, user)
    assert list(g.table.phrases) == [T, V, *LATEST]


def test_a_visitors_phrase_pushes_out_no_dealt_one_even_if_there_are_too_many_of_those(g):
    dealt = {user: Phrase(user, PHRASE, dealt=True) for user in CROWD}
    g.table = replace(g.table, phrases=dealt, serial=CROWD[-1])
    choose(g, T)
    assert list(g.table.phrases) == [*CROWD, T]


def test_only_a_players_roll_makes_room_among_the_players_rolls(g):
    kept = tuple(replace(throw_of(M), id=key) for key in range(1, MAX_KEPT_ROLLS + 6))
    g.table = replace(g.table, throws=kept, serial=kept[-1].id)
    throw(g, T)
    assert g.table.throws[:-1] == kept
    throw(g, V)
    assert throwers(g.table) == [*[M] * (MAX_KEPT_ROLLS - 1), T, V]


@pytest.mark.parametrize("linked", [False, True])
def test_the_oldest_visitor_leaves_the_recap_however_much_they_rolled(g, linked):
    if linked:
        g.table = replace(g.table, links=Links({CHANNEL + 1: True}))
        g.at(CHANNEL + 1)
    for user in (V, T, T, T, *CROWD):
        fail(g, user)
    session = g.table.tallied[CHANNEL + 1] if linked else g.table.session
    assert list(session.tallies) == [V, *LATEST]


def test_dealing_to_a_crowd_is_bounded_too(g):
    for user in CROWD:
        g.do(GM, killswitch.deal, None, user, f"the phrase of {user}")
    assert list(g.table.phrases) == LATEST


def test_a_table_from_before_the_limits_loses_nothing_until_it_would_grow(g):
    phrases = {user: Phrase(user, PHRASE) for user in CROWD}
    g.table = replace(g.table, phrases=phrases, away=tuple(CROWD), serial=CROWD[-1])
    check(g, V)
    assert (g.table.phrases, g.table.away) == (phrases, tuple(CROWD))
    choose(g, T)
    assert list(g.table.phrases) == [*CROWD[1:], T]


def test_one_persons_open_cards_shut_nobody_else_out(g):
    g.pc(T, "Tam", VEX)
    for _ in range(40):
        g.do(T, contests.oppose, "Athletics", "Vex")
    with refused("40 checks are waiting"):
        g.do(T, contests.oppose, "Athletics", "Vex")
    g.do(GM, checks.ask, "STR", 50)
    for _ in range(2):
        g.do(M, contests.oppose, "Athletics", "Vex")
    with refused("43 checks are waiting"):
        g.do(M, contests.oppose, "Athletics", "Vex")


def test_one_persons_helpers_shut_nobody_else_out(g):
    for number in range(assists.MAX_HELPERS):
        g.pc(T, f"Extra {number}", VEX).do(T, assists.assist, V)
    g.do(M, assists.assist, V)
    assert [g.table.characters[each.helper].player for each in g.table.assists] == [T] * 7 + [M]
    with refused("already has 8 helpers"):
        g.pc(T, "One more", VEX).do(T, assists.assist, V)


def offer(g):
    return g.do(GM, tables.offer_import, Game().table).table.staged.serial


def test_no_drops_an_import_but_not_a_later_one(g):
    first = offer(g)
    second = offer(g)
    assert g.do(GM, tables.decline_import, first).table.staged.serial == second
    assert g.do(GM, tables.decline_import, second).table.staged is None
    assert (g.asides, g.outcome.entry) == ("Nothing was changed.", None)


def test_an_unanswered_import_is_dropped_after_an_hour_even_if_nobody_plays(g):
    token = offer(g)
    assert waits.next_due(g.table) == 3600
    assert waits.claim(g.table, 3599)[0].staged
    swept, _ = waits.claim(g.table, 3600)
    assert (swept.staged, waits.next_due(swept)) == (None, None)
    g.now = 3600
    with refused("no longer waiting"):
        g.do(GM, tables.accept_import, token)
    assert g.do(V, waiting.set_away).table.staged is None


def test_an_import_stored_with_no_time_has_an_hour_from_the_next_move(g):
    token = offer(g)
    g.table = replace(g.table, staged_until=None)
    g.now = 10_000
    assert waits.next_due(g.do(V, waiting.set_away).table) == 13_600
    g.do(GM, tables.accept_import, token)


def pass_through(g, user):
    g.pc(user, f"Extra {user}", VEX)
    for act in (choose, throw, check, away):
        act(g, user)
    g.do(user, assists.assist, V).do(user, contests.oppose, "Athletics", "Vex")
    g.do(user, characters.delete, f"Extra {user}")


def share(g, user):
    g.do(user, killswitch.share, user + 1)


@pytest.mark.slow
def test_strangers_who_do_everything_leave_the_table_bounded_and_its_players_whole(g):
    for act in (choose, throw, check, away, rescue):
        act(g, V)
    own = g.table
    pick = random.Random(7)
    sizes = []
    for batch in range(4):
        for user in range(1000 + 250 * batch, 1250 + 250 * batch):
            for act in pick.sample(
                [throw, check, fail, rescue, away, choose, be_helped, share, pass_through], 5
            ):
                with suppress(RuleError):
                    act(g, user)
        sizes.append(len(msgspec.json.encode(g.table)))
    assert max(sizes) < min(1.1 * sizes[0], 80_000)
    table = g.table
    assert (table.phrases[V], table.throws[0], table.away[0]) == (own.phrases[V], own.throws[0], V)
    assert (table.focus_spent[V], table.session.tallies[V]) == (1, own.session.tallies[V])
    assert own.checks.keys() <= table.checks.keys()
    g.do(GM, checks.ask, "STR", 50).do(M, assists.assist, V).do(M, killswitch.choose, PHRASE)


def wordy_sheet(letters):
    """Make a sheet of the greatest size, out of random letters."""
    count = limits.MAX_SIZE // limits.MAX_PROSE
    pick = random.Random(1).choices
    return Sheet(
        notes=tuple(f"{n:02}" + "".join(pick(letters, k=limits.MAX_PROSE - 2)) for n in range(count))
    )


@pytest.mark.parametrize(
    "letters", [",", [chr(code) for code in range(0x400, 0x482)]], ids=["commas", "random"]
)
def test_a_table_stops_growing_while_its_export_can_still_be_imported(g, letters):
    sheet = wordy_sheet(letters)
    fitting = limits.MAX_TABLE_SIZE // limits.MAX_SIZE
    saved = {f"s{n}": Profile(sheet) for n in range(MAX_SAVED_SHEETS)}
    pregens = {f"p{n}": Profile(sheet) for n in range(fitting - MAX_SAVED_SHEETS)}
    g.do(GM, lambda play: play.update(saved=saved, pregens=pregens))
    with refused("4,000,000 characters together"):
        g.do(GM, npcs.add, "s1")
    g.pc(99, "Kit", "STR 3")
    file = export.write_table(g.table)
    assert len(file) <= export.MAX_TABLE_BYTES
    assert export.read_table(file).saved == saved


def test_a_table_with_too_much_text_is_imported_and_played_and_may_shrink(g):
    sheet = wordy_sheet("a")
    crowd = {n: Character(n, f"Guard {n}", sheet) for n in range(1000, 1120)}
    g.do(GM, tables.offer_import, replace(g.table, characters=g.table.characters | crowd))
    g.do(GM, tables.accept_import, g.table.staged.serial)
    g.do(V, checks.check, "Athletics").do(GM, npcs.remove, "Guard 1000")
    assert len(g.table.characters) == 121
    with refused("characters together"):
        g.npc("Rat")
