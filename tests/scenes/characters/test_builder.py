"""Making a character: ready-made, or with the builder."""

import pytest

from bot.rules.rulesets import RULESETS
from tests.scenes.harness import labels, parts
from tests.scenes.toy_ruleset import Bare


@pytest.fixture
def scene(scene, monkeypatch):
    monkeypatch.setitem(RULESETS, "d6", Bare())
    return scene


def id_of(seen, label):
    return next(part.custom_id for part in parts(seen.card) if getattr(part, "label", None) == label)


async def pick_archetype(person, archetype="Scout", **options):
    return await person.pick(await person("character build", **options), archetype)


class Thumb:
    """Counts taps on one card. A drop-down takes two, and a form one to enter it and one to send it."""

    def __init__(self, person, seen):
        self.person = person
        self.seen = seen
        self.taps = 0

    async def tap(self, label):
        return self._count(1, await self.person.tap(self.seen, label))

    async def pick(self, label):
        return self._count(2, await self.person.pick(self.seen, label))

    async def fill(self, typed):
        return self._count(2, await self.person.fill(self.seen, typed))

    def _count(self, taps, seen):
        self.seen = seen
        self.taps = self.taps + taps
        return seen.own


@pytest.mark.parametrize(
    ("ruleset", "gift"), [("d100", "+10 to checks"), ("d12", "difficulty −1"), ("d6", "+2 to checks")]
)
async def test_a_newcomer_builds_a_sound_character_in_25_taps_typing_only_a_name(empty, ruleset, gift):
    thumb = Thumb(empty.tam, await empty.gm("table setup", ruleset=ruleset))
    await thumb.tap("Make my own")
    assert "0 stat, 0 skill" in await thumb.pick("Scout")
    assert "Will 3 · nerve, resisting" in await thumb.tap("Stats")
    await thumb.pick("Will")
    assert "0 stat" not in await thumb.tap("−1")
    await thumb.pick("Charisma")
    assert "Charisma 3" in await thumb.tap("+1")
    await thumb.tap("Back")
    await thumb.pick("Coil pistol")
    await thumb.tap("Gifts")
    assert f"Owl Eyes: {gift} when in the dark" in await thumb.pick("Owl Eyes")
    await thumb.tap("Back")
    await thumb.tap("Done")
    assert "Over the budget" not in await thumb.fill("Juno")
    assert thumb.taps == 20
    sheet = (await empty.character("Juno")).sheet
    assert sheet.stat("WLL") == 2
    assert sheet.weapons[0].name == "Coil pistol"
    assert sheet.all_traits[0].name == "Owl Eyes"
    assert (await empty.stored()).drafts == {}
    assert "Juno · Tracking" in (await empty.tam("check", what="Tracking", difficulty=5)).table


async def test_a_draft_outlives_a_restart_and_an_undo_and_is_nobody_elses_business(t):
    log = (await t.gm("log")).own
    home = await pick_archetype(t.tam, name="Juno")
    skills = await t.tam.tap(await t.tam.pick(await t.tam.tap(home, "Skills"), "Art"), "+5")
    assert skills.public == []
    assert (await t.gm("log")).own == log
    assert "Over the budget for skills by 5 points" in skills.own
    await t.gm("undo")
    await t.restart()
    assert "Art 6" in (await t.tam.tap(skills, "+1")).own
    resumed = await t.tam.at(await t.thread("aside"))("character build")
    assert "Juno · Scout" in resumed.own
    assert "Art 6" in resumed.own


async def test_forget_erases_a_draft(t):
    for person in (t.vex, t.tam):
        await pick_archetype(person)
        await person.tap(await person("forget"), "Erase")
    assert (await t.stored()).drafts == {}


async def test_a_second_tap_changes_nothing_and_done_makes_one_character(t):
    stats = await t.tam.pick(await t.tam.tap(await pick_archetype(t.tam, name="Juno"), "Stats"), "Strength")
    for _ in range(2):
        await t.tam.press_id(stats.card, id_of(stats, "+1"))
    home = await t.tam.tap(stats, "Back")
    assert "Over the budget for stats by 1 point" in (await t.tam.tap(home, "Done")).own
    assert "draft is finished" in (await t.tam.press_id(home.card, id_of(home, "Done"))).refusal
    assert [c.name for c in (await t.stored()).characters.values()] == ["Vex", "Mara", "Juno"]


async def test_a_card_from_before_a_fresh_start_shows_the_draft_as_it_is_now(t):
    old = await pick_archetype(t.tam, name="Juno")
    restart = await t.tam.tap(await t.tam("character build"), "Restart")
    await t.tam.pick(await t.tam.tap(await t.tam.tap(restart, "Back"), "Restart"), "Healer")
    now = (await t.tam.tap(old, "Done")).own
    assert "out of date" in now
    assert "Juno · Healer" in now
    assert len((await t.stored()).characters) == 2


async def test_a_change_of_ruleset_spends_the_points_anew(t):
    home = await pick_archetype(t.tam, name="Juno")
    assert "Ranged Weapons 20" in home.own
    await t.gm.tap(await t.gm("table settings", ruleset="d12"), "Change")
    home = await t.tam.tap(home, "Done")
    assert "now plays d12" in home.own
    assert "Ranged Weapons 5," in home.own
    await t.tam.tap(home, "Done")
    assert (await t.character("Juno")).sheet.weapons[0].gear == 2


async def test_a_taken_name_is_asked_for_again_and_a_hidden_npcs_is_not_taken(t):
    assert "already a vex" in (await t.tam("character build", name="vex")).refusal
    home = await pick_archetype(t.tam, name="Juno")
    await t.mara("character new", name="Juno", sheet="STR 2")
    await t.gm("npc add", name="Ghost", sheet="STR 2", hidden=True)
    form = await t.tam.tap(home, "Done")
    assert form.result.modal["title"] == "That name is taken now"
    assert "already a Mara" in (await t.tam.fill(form, "Mara")).refusal
    assert "Hunting bow" in (await t.tam.fill(await t.tam.tap(home, "Done"), "Ghost")).own


async def test_a_specialisation_and_a_burden_of_ones_own_are_named_in_a_form(d12):
    tam = d12.tam
    skill = await tam.pick(await tam.tap(await pick_archetype(tam), "Skills"), "Stealth")
    assert "already means" in (await tam.fill(await tam.tap(skill, "Specialise"), "Melee")).refusal
    special = await tam.fill(await tam.tap(skill, "Specialise"), "**Roofs**: @everyone")
    assert "0 stat, −1 skill, 0 spare" in special.own
    assert "**Roofs**: @everyone 5 rolls 9d12" in (await tam.tap(special, "+1")).own
    gifts = await tam.tap(await tam.tap(special, "Back"), "Gifts")
    own = await tam.tap(await tam.fill(await tam.pick(gifts, "One of my own"), "Lucky"), "+1")
    assert "Lucky: difficulty −2 when it applies" in own.own


async def test_typing_starts_from_the_draft_and_takes_its_place(t):
    form = await t.tam.tap(await pick_archetype(t.tam, name="Juno"), "Type it")
    written = form.result.modal["components"][0]["component"]["value"]
    refused = await t.tam.fill(form, f"{written}\nINT banana")
    made = await t.tam.fill(await t.tam.tap(refused, "Mend it"), written)
    assert "Hunting bow" in made.own
    assert "Juno" in made.own
    assert (await t.stored()).drafts == {}


async def test_a_budget_is_on_the_settings_card_only_while_it_is_set(t):
    assert "_points" not in (await t.vex("table settings")).own
    await t.gm("table settings", skill_points=58)
    assert "Points for skills: 58" in (await t.vex("table settings")).own
    assert "0 stat, 3 skill" in (await pick_archetype(t.tam)).own
    assert "Points for skills: off" in (await t.gm("table settings", skill_points=0)).table
    assert "_points" not in (await t.vex("table settings")).own


async def test_ready_offers_a_choice_marks_the_taken_and_replaces_the_dead(either):
    t = either
    assert await t.tam.suggest("character ready", "name", "doc") == ["Doc Marrow"]
    assert "Did you mean Doc Marrow?" in (await t.tam("character ready", name="Dok Marow")).refusal
    offered = await t.tam("character ready")
    assert labels(offered.card) == ["Sable Quill", "Brannock Tull", "Iri Vantongue", "Doc Marrow"]
    assert "Doc Marrow\nA medic" in offered.own
    await t.tam.tap(offered, "Doc")
    assert "already play Doc" in (await t.tam.press_id(offered.card, id_of(offered, "Doc Marrow"))).refusal
    assert "already play Vex" in (await t.vex("character ready")).refusal
    offered = await t.vex.tap(
        await t.gm("character fate", character="Vex", fate="dead"), "Ready-made character"
    )
    assert "Doc Marrow · taken" in offered.own
    assert "Doc Marrow 2" in (await t.vex.tap(offered, "Doc")).own


async def test_the_builder_says_that_a_body_is_at_least_1(t):
    seen = await t.tam.pick(await t.tam("character build", name="Tam"), "Blank")
    seen = await t.tam.pick(await t.tam.tap(seen, "Stats"), "Strength")
    for _ in range(4):
        seen = await t.tam.tap(seen, "−1")
    assert "Health\nBody 1 ·" in seen.own
    assert "A person's Body is at least 1" in seen.own
    await t.tam.tap(await t.tam.tap(await t.tam.tap(seen, "Back"), "Done"), "Save anyway")
    assert (await t.character("Tam")).maximum("Body") == 1


async def test_done_asks_first_while_many_points_are_left(either):
    t = either
    home = await pick_archetype(t.tam, "Blank")
    asked = await t.tam.fill(await t.tam.tap(home, "Done"), "Juno")
    assert "Juno still has" in asked.refusal
    home = await t.tam.tap(asked, "Keep building")
    assert "Juno · Blank" in home.own
    assert home.public == []
    assert len((await t.stored()).characters) == 2
    asked = await t.tam.tap(home, "Done")
    await t.restart()
    await t.tam.tap(asked, "Save anyway")
    assert (await t.character("Juno")).sheet.skills == {}
    assert (await t.stored()).drafts == {}


async def test_the_builder_says_why_a_free_raise_takes_no_points(d12):
    tam = d12.tam
    seen = await tam.pick(await tam.tap(await pick_archetype(tam, "Blank"), "Stats"), "Strength")
    for used in (1, 2, 3):
        seen = await tam.tap(seen, "+1")
        assert "42 stat" in seen.own
        assert f"You have used {used} of 3 free stat raises." in seen.own
    seen = await tam.tap(seen, "+1")
    assert "39 stat" in seen.own
    assert "free stat raises" not in seen.own
    seen = await tam.tap(await tam.pick(await tam.tap(await tam.tap(seen, "Back"), "Skills"), "Art"), "+1")
    assert "42 skill" in seen.own
    assert "Your first skill rank was free." in seen.own
