"""What a map shows to each viewer, and how it is drawn."""

import io
import random
import subprocess
import sys

import pytest
from PIL import Image, ImageFont

from bot.cards.combat import map as map_card
from bot.cards.combat.map_picture import MAX_NAMED, stops
from bot.cards.combat.views import map as map_view
from bot.cards.common import canvas
from bot.rules.combat import movement, turn_taking, vehicles
from bot.rules.model.character import Effect
from bot.rules.model.harm import Condition
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer
from tests.rules.game import AS_GM, GM, Game, M, V

FOREIGN = ["影の忍者", "محمد", "अर्जुन", "🐉", "שרה", "Ольга", "Red 🐉"]


def seen(game, viewer=Viewer(V)):  # noqa: B008
    return map_view.view(game.table, game.encounter, viewer)


def token(game, name, viewer=Viewer(V)):  # noqa: B008
    return next(each for each in seen(game, viewer).tokens if each.name == name)


def place(game, name, position):
    return game.do(GM, movement.place, game[name].id, position)


def change(game, name, **changes):
    changed = replace(game[name], **changes)
    game.table = replace(game.table, characters=game.table.characters | {changed.id: changed})


def crowd(count, span):
    game = Game().fight()
    rng = random.Random(count)
    for start in range(3, count, 20):
        game.npc("Bandit", count=min(20, count - start))
    spread = {k: replace(c, position=rng.randint(-span, span)) for k, c in game.encounter.combatants.items()}
    game.table = replace(game.table, encounters={game.channel: replace(game.encounter, combatants=spread)})
    return game


@pytest.fixture
def written(monkeypatch):
    """Collect what is written on any picture, as (text, left edge, right edge)."""
    found = []
    write = canvas.Canvas.text

    def text(self, x, y, words, size, colour=canvas.INK, align="l"):
        width = canvas.width_of(words, size)
        left = x - width * {"l": 0, "m": 0.5, "r": 1}[align]
        found.append((words, left, left + width))
        write(self, x, y, words, size, colour, align)

    monkeypatch.setattr(canvas.Canvas, "text", text)
    return found


@pytest.mark.parametrize("its_turn", [False, True])
def test_a_players_map_is_the_same_whatever_a_hidden_npc_is(its_turn):
    cards = []
    for name, sheet, position in [
        ("Lurker", "STR 1", 0),
        ("影", "STR 9, END 9", -999),
        ("Guard", "END 2", 3),
    ]:
        game = Game().gather().npc()
        game.npc(name, sheet, hidden=True, initiative=1, answer=["Replace it"] * (name == "Guard")).do(
            GM, turn_taking.begin
        )
        hidden = next(c for c in game.table.characters.values() if c.hidden)
        place(place(game, "Guard", 2), hidden.name, position).next(3 * its_turn)
        assert (game.encounter.turn.character == hidden.id) == its_turn
        assert token(game, hidden.name, AS_GM).hidden
        cards.append(map_card.card(seen(game, Viewer(M))))
    assert cards[0] == cards[1] == cards[2]
    assert ("GM's turn. Ranges are from Mara" if its_turn else "Ranges are from Vex") in cards[0].picture.alt


def test_a_hidden_member_or_vehicle_leaves_no_trace():
    game = Game().fight().npc("Raider", count=2)
    for name in ("Raider 1", "Raider 2"):
        change(game, name, group=7)
    before = seen(game)
    game.npc("Spy", hidden=True).npc("Sub", kind="vehicle", hidden=True)
    change(game, "Spy", group=7)
    change(game, "Guard", aboard=game["Sub"].id)
    assert seen(game) == before
    assert token(game, "Guard", AS_GM).convoy == "Sub"


def test_a_groups_turn_is_that_of_its_members_who_are_seen():
    game = Game().gather().npc("Raider", count=3, together=True)
    change(game, "Raider 1", hidden=True)
    game.do(GM, turn_taking.begin).next(2)
    assert seen(game).whose_turn == "Raider"
    assert seen(game).measured_from == "Raider 2"
    assert [each.name for each in seen(game).tokens if each.acting] == ["Raider"]


def test_a_player_sees_only_the_step_of_an_npcs_health():
    game = Game().fight()
    views = []
    for lost in (1, 4):
        change(game, "Guard", wounds={"Body": lost})
        views.append(seen(game))
    assert views[0] == views[1]
    assert token(game, "Guard").health == "hurt"
    exact = token(game, "Guard", AS_GM)
    assert exact.health == "Body 6/10"
    assert exact.members[0].share == 0.6
    assert token(game, "Mara").health == "Body 11/11"


def test_apart_counts_only_those_who_are_seen():
    game = place(Game().fight().npc("Lurker", hidden=True), "Lurker", 4)
    assert not map_view.apart(game.table, game.encounter, Viewer(V))
    assert map_view.apart(game.table, game.encounter, AS_GM)
    assert map_view.apart(place(game, "Guard", 1).table, game.encounter, Viewer(V))


def test_bands_count_from_whoever_is_acting():
    game = place(place(Game().fight(), "Mara", 2), "Guard", 5)
    bands = [stop.band for stop in stops(seen(game))]
    assert bands == ["Short", "Short", "Medium", "Long", "Long", "Out of range"]
    assert [stop.band for stop in stops(seen(game.next())) if stop.named] == ["Medium", "Short", "Long"]


def test_a_group_at_one_place_is_one_token(written):
    game = Game().fight().npc("Raider", count=4)
    for number, lost in enumerate((0, 2, 10, 0), 1):
        change(game, f"Raider {number}", group=7, wounds={"Body": lost})
    alt = map_card.card(seen(place(game, "Raider 4", 2))).picture.alt
    assert "Raider ×3 (foe, 1 hurt, 1 down)" in alt
    assert "At 2, Medium: Raider 4 (foe, unhurt)" in alt
    assert "Raider x3" in [words for words, *_ in written]


def test_riders_and_conditions_are_shown(written):
    game = Game().fight().npc("Skiff", kind="vehicle").do(V, vehicles.board, "Skiff")
    change(game, "Guard", effects=(Effect("Bleeding", condition=Condition.BLEEDING),))
    alt = map_card.card(seen(game)).picture.alt
    assert "Vex (Body 12/12, aboard Skiff)" in alt
    assert "Guard (foe, unhurt, Bleeding)" in alt
    assert {"Aboard Skiff:", "Bleeding"} <= {words for words, *_ in written}


def test_a_name_in_any_script_is_drawn_or_keyed(written):
    game = Game().fight()
    for name in [*FOREIGN, "Zoë Østby", "W" * 48]:
        game.npc(name)
    card = map_card.card(seen(game))
    assert all(name in card.body.replace("\u2068", "") and name in card.picture.alt for name in FOREIGN)
    assert {"#1", "#7 Red", "Zoe Ostby"} <= {words for words, *_ in written}
    assert all(canvas.LETTERS.issuperset(words) and right <= canvas.WIDTH for words, _, right in written)


def test_the_font_has_every_letter_that_is_trusted_to_it():
    font = ImageFont.load_default(20)
    missing = bytes(font.getmask("影"))
    assert [letter for letter in canvas.LETTERS if bytes(font.getmask(letter)) == missing] == []


def test_a_long_name_keeps_its_number():
    assert canvas.fitted("Corporate Security Officer 12", 12, 90).endswith("… 12")


@pytest.mark.parametrize(("count", "span"), [(30, 3), (30, 999), (150, 3), (150, 999)])
def test_a_crowd_fits_and_nobody_is_lost(count, span, written):
    view = seen(crowd(count, span))
    found = stops(view)
    picture = map_card.card(view).picture
    named = [each.name for stop in found for each in stop.named]
    assert len(named) == min(count, MAX_NAMED)
    assert len(named) + sum(len(stop.rest) for stop in found) == count
    assert {"Vex", "Mara"} <= set(named) <= {words for words, *_ in written}
    assert all(left >= 0 and right <= canvas.WIDTH for _, left, right in written)
    assert Image.open(io.BytesIO(picture.png)).height <= (950 if count == 30 else 1200) * canvas.SCALE


@pytest.mark.slow
def test_pillow_is_not_loaded_until_a_picture_is_drawn():
    code = "import sys, bot.app; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
