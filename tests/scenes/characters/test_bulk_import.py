"""A whole adventure in one file, copies between tables, companions and handing over."""

from tests.formats.test_casts import ADVENTURE
from tests.scenes.harness import GUARD, VEX

SALT_ROAD = ("salt-road.db", ADVENTURE)
PHRASE = "the lanterns remember us"


async def test_an_adventure_becomes_private_sheets_and_pregens_that_players_pick(either):
    t = either
    seen = await t.gm("npc import", file=SALT_ROAD)
    assert "Saved 2 NPC sheets\nToll Guard and Eel\nSaved 1 pregen\nWren" in seen.refusal
    assert b"Boat Hook" in await seen.card.attachments[0].read()
    posted = await t.gm.tap(seen, "Post the pregens")
    assert "Wren\nBest at" in posted.table
    await t.restart()
    assert "Still Water" in (await t.tam.tap(posted.card, "Wren")).own + str(await t.character("Wren"))
    assert (await t.character("Wren")).player == t.tam.id
    assert "Wren · taken" in (await t.gm("character pregens")).refusal
    for command in ("log", "npc list", "character list"):
        await t.vex(command)
    assert "Toll" not in t.everything(t.vex)
    assert await t.vex.suggest("npc add", "name") == []
    assert "Toll Guard" in (await t.gm("log")).own
    assert "Added Eel 1 and Eel 2" in (await t.gm("npc add", name="Eel", count=2)).own


async def test_an_import_undoes_as_one_and_a_faulty_one_saves_nothing(t):
    assert "Only the GM" in (await t.vex("npc import", file=SALT_ROAD)).refusal
    assert "/npc import" in (await t.vex("character import", file=SALT_ROAD)).refusal
    await t.gm("npc import", file=SALT_ROAD)
    before = await t.stored()
    faulty = ("cast.txt", b"Name: Eel\nSTR 1\nName: Rat\nStelth 2")
    assert "“Rat”: Line 4" in (await t.gm("npc import", file=faulty)).refusal
    assert await t.stored() == before
    assert (
        "Replaced: Eel"
        in (await t.gm.tap(await t.gm("npc import", file=("Eel.txt", b"STR 1")), "Replace")).refusal
    )
    await t.gm("undo")
    assert (await t.stored()).saved == before.saved
    await t.gm("undo")
    assert (await t.stored()).saved == (await t.stored()).pregens == {}
    assert "Eel" not in t.everything(t.vex)


async def test_the_largest_cast_fits_its_cards(t):
    names = [f"{n} {'*_' * 10}{'🐍' * 22}" for n in range(120)]
    sheet = f"STR 1, weapon {'Long' * 12}: melee 1d6, ability {'Wide' * 12}: primary"
    text = "\n".join(f'Name: "{name}"\n{sheet}' + "\nPregens" * (n == 99) for n, name in enumerate(names))
    seen = await t.gm("npc import", file=("cast.txt", text.encode()))
    assert "Saved 100 NPC sheets" in seen.own
    assert names[99].encode() in await seen.card.attachments[0].read()
    assert names[119] in (await t.gm("character pregens")).own
    assert names[119] in (await t.gm("character pregens", post=True)).table
    await t.tam.pick(await t.tam("character ready"), "119")
    assert (await t.character(names[119])).player == t.tam.id


async def test_pregens_lead_the_ready_made_until_the_gm_removes_them(t):
    await t.gm("npc import", file=SALT_ROAD)
    assert (await t.tam("character ready")).own.startswith("Pick a character\nWren\n")
    assert "Only the GM" in (await t.tam("character pregens", post=True)).refusal
    assert "No longer offered: Wren" in (await t.gm("character pregens", remove="all")).refusal
    assert "Wren" not in (await t.tam("character ready")).own
    assert "/npc import" in (await t.gm("character pregens")).refusal


async def test_the_options_of_an_npc_outlast_its_mend_form(d12):
    options = {"count": 2, "hidden": True, "together": True, "side": "players", "pools": True}
    refused = await d12.gm("npc add", name="Rat", sheet="STR 4, Atletics 6", **options)
    mended = await d12.gm.fill(await d12.gm.tap(refused, "Mend it"), "STR 4, Athletics 6")
    assert "Athletics 6 is rank 2" in mended.own
    one, two = await d12.character("Rat 1"), await d12.character("Rat 2")
    assert (one.hidden, one.ally, one.sheet.rank("Athletics")) == (True, True, 2)
    assert one.group == two.group is not None
    await d12.gm("npc import", file=("Eel.txt", b"STR 4, Athletics 7"), pools=True)
    assert (await d12.stored()).saved["Eel"].sheet.rank("Athletics") == 3
    assert "Foundry stores ranks" in (await d12.gm("npc import", file=SALT_ROAD, pools=True)).own


async def test_pools_are_refused_where_they_mean_nothing(t):
    assert (
        "Leave the pools option out" in (await t.gm("npc add", name="Rat", sheet=GUARD, pools=True)).refusal
    )
    assert "Leave the pools option out" in (await t.gm("npc import", file=SALT_ROAD, pools=True)).refusal
    assert "Give the sheet" in (await t.gm("npc add", name="Rat", pools=True)).refusal


async def test_only_a_gm_of_both_tables_copies_an_npc(t):
    await t.gm("npc add", name="Guard", sheet=GUARD, hidden=True)
    north, south = map(t.guild.create_text_channel, ("north", "south"))
    gm, vex = t.gm.at(north), t.vex.at(south)
    await gm("table setup")
    await vex("table setup")
    assert await vex.suggest("npc bring", "name") == []
    assert "You run no other table" in (await vex("npc bring", name="Guard")).refusal
    assert await gm.suggest("npc bring", "name") == ["Guard"]
    assert "Saved for `/npc add`: Guard" in (await gm("npc bring", name="gua")).refusal
    assert (await t.env.bot.store.get(north.id)).saved["Guard"].sheet == (await t.character("Guard")).sheet


async def test_a_player_copies_only_their_own_and_names_the_table_if_need_be(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("effect add", target="Vex", name="Dazed")
    north, south = map(t.guild.create_text_channel, ("north", "south"))
    assert "no character of yours" in (await t.vex.at(north)("character bring", character="Mara")).refusal
    await t.vex.at(north)("character bring", character="Vex")
    there = await t.env.bot.store.get(north.id)
    (copy,) = there.characters.values()
    assert (copy.sheet, copy.effects, there.phrases) == ((await t.character("Vex")).sheet, (), {})
    assert await t.vex.at(south).suggest("character bring", "character") == ["Vex · #table", "Vex · #north"]
    await t.vex("character set", changes="STR +1")
    assert "could be" in (await t.vex.at(south)("character bring", character="Vex")).refusal
    assert "Vex" in (await t.vex.at(south)("character bring", character="Vex · #north")).own
    assert "Vex 2" in (await t.vex("character bring", character="Vex · #south")).own


async def test_a_companion_is_made_in_a_form_and_marked(t):
    form = await t.vex("character new", name="Dog", kind="animal", companion=True)
    refused = await t.vex.fill(form, "STR 5000")
    assert "animal · companion" in (await t.vex.fill(await t.vex.tap(refused, "Mend it"), "STR 2")).own
    assert "companion" in (await t.mara("character list")).own
    assert "Dog" not in (await t.gm("ask", what="STR", difficulty=50)).table
    assert "Dog" in (await t.gm("ask", what="STR", difficulty=50, who="Dog")).table


async def test_an_undo_gives_a_character_its_player_and_its_phrase_back(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.fight()
    given = await t.gm("character give", character="Vex", player=t.tam)
    assert f"hands Vex to {t.tam.mention}" in given.table
    assert "has said" not in (await t.vex.say(PHRASE)).table
    await t.gm("undo")
    assert "has said" in (await t.vex.say(PHRASE)).table


async def test_a_given_character_outlives_its_old_players_erasure(t):
    await t.vex("character new", name="Juno", sheet=VEX)
    await t.gm("character give", character="Juno", player=t.tam)
    await t.gm("killswitch deal", player=t.tam)
    assert not t.tam.inbox
    asked = await t.vex("forget")
    await t.vex.tap(asked, "Erase")
    assert (await t.character("Juno")).player == t.tam.id
    await t.gm("undo")
    assert str(t.vex.id) not in str(await t.stored())
