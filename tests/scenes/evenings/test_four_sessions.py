"""A short campaign of the four ready-made characters, with no notes kept outside the bot."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import text

RAIDER = "STR 4, AGI 1, END 3, INT 6, PER 1, WIS 1, WLL 1, weapon Saw: melee 1d6 critical Bleeding"


class Campaign:
    def __init__(self, t, ruleset):
        self.t = t
        self.gm = t.gm
        self.ruleset = ruleset
        self.d12 = ruleset == "d12"
        self.sable = t.vex
        self.brannock = t.mara
        self.iri = t.person("iri")
        self.doc = t.person("doc")
        self.step = 1 if self.d12 else 5

    async def lucky(self, action):
        """Succeed, with no Critical Success: every d12 shows 9, or the d100 shows 60."""
        self.t.dice.queue = [9] * 40 if self.d12 else [60]
        seen = await action
        self.t.dice.queue = []
        return seen

    async def ability(self, player, name, target):
        card = self.t.turn_card()
        offering = card if "Ability" in labels(card) else await player.tap(card, "More…")
        whom = await player.tap(await player.tap(offering, "Ability"), name)
        return (await self.lucky(player.tap(whom, target))).table

    async def meet(self):
        welcome = await self.gm("table setup", ruleset=self.ruleset)
        await self.gm("table settings", dying=True)
        players = {"Sable": self.sable, "Brannock": self.brannock, "Iri": self.iri, "Doc": self.doc}
        skills = {
            "Tracking": "Trail Sense",
            "Coercion": "Foghorn Voice",
            "Skulduggery": "Lockpick Fingers",
            "Piloting": "Wrist Jack",
        }
        for name, player in players.items():
            await player.tap(await player.tap(welcome, "Ready-made"), name)
            if self.d12:
                await player("focus", offers="never")
        await self.gm.tap(welcome, "Start session")
        for player, (skill, trait) in zip(players.values(), skills.items(), strict=True):
            asked = await self.gm("ask", what=skill, difficulty=8 if self.d12 else 50, who=player.mention)
            assert f"+ {self.step} {trait}" in (await self.lucky(player.tap(asked, "Roll"))).table

    async def fight(self):
        t = self.t
        gm = self.gm
        await gm("encounter start")
        for player, initiative in ((self.sable, 5), (self.brannock, 4), (self.iri, 3), (self.doc, 2)):
            await player("encounter join", initiative=initiative)
        await gm("npc add", name="Raider", sheet=f"{RAIDER}, counter Credits 90", initiative=1)
        await gm.tap(t.turn_card(), "Begin")
        await gm("damage", target="Brannock", amount="6")
        turns = (
            (
                self.sable,
                "Pinning Shot",
                "Raider",
                f"Raider gains Pinned (−{2 * self.step} to checks, 2 rounds)",
            ),
            (
                self.brannock,
                "Stand Fast",
                "Iri",
                f"Iri Vantongue gains Steadied (+{2 * self.step} Physical Defense",
            ),
            (self.doc, "Patch Up", "Brannock", "Brannock Tull is healed"),
        )
        for player, name, target, said in turns:
            if player is self.doc:
                assert "damage to Mind" in await self.ability(self.iri, "Needling Word", "Raider")
                await self.iri.tap(t.turn_card(), "End turn")
            assert said in await self.ability(player, name, target)
            await player.tap(t.turn_card(), "End turn")
        ended = await gm("encounter end")
        assert "Sable Quill: Mind 9/9 (+1" in (await gm.tap(ended, "Long rest")).table

    async def loot(self):
        gm = self.gm
        await gm("character set", character="Raider", changes="armor Plate: PD +2; weapon Gun: ranged ammo 2")
        for item, to, count in (("Plate", "Brannock", 1), ("Gun", "Sable", 1), ("Credits", "Iri", 90)):
            await gm("item give", item=item, to=to, count=count, character="Raider")
        await gm("npc remove", name="Raider")
        await self.brannock("item equip", item="Plate")
        await self.iri("item give", item="Credits", to="Doc", count=30)
        assert (await gm("counter", name="XP", amount=10, who="party")).table.count("XP: 0 → 10") == 4

    async def advance(self):
        assert "Credits: 30 → 5" in (await self.doc("counter", name="Credits", amount=-25)).table
        kit = "item Salve 2/2 per session; ability Dose: cost 1 Salve heals Body 2"
        assert "gains" in (await self.doc("character set", changes=kit)).table
        await self.gm("damage", target="Brannock", amount="1")
        assert "for 1 Salve" in (await self.doc("act ability", name="Dose", target="Brannock")).table
        raised = await self.sable("character set", changes=f"Stealth +{self.step}, XP -10")
        assert f"Stealth {4 * self.step} → {5 * self.step}" in raised.table

    async def fall(self):
        t = self.t
        gm = self.gm
        brannock = self.brannock
        await gm("encounter start")
        await self.sable("encounter join")
        await brannock("encounter join", initiative=1)
        await gm("npc add", name="Raider")
        await gm("encounter begin")
        assert "1/2 shots" in (await self.sable("attack", target="Raider", weapon="Gun")).table
        door = await gm("damage", target="Brannock", amount="40")
        died = await brannock.tap(await brannock.tap(door, "Decide"), "Yes")
        assert "Brannock Tull is dead" in died.table
        assert "Sable" in text(t.turn_card())
        await gm("encounter end")
        return died

    async def replace(self, died):
        player = self.brannock
        builder = await player.pick(await player.tap(died, "Make my own"), "Scout")
        await player.fill(await player.tap(builder, "Done"), "Wren")
        await player("item give", item="Plate", to="Wren", character="Brannock")
        await player("item equip", item="Plate")
        assert "Wren's XP: 0 → 5" in (await self.gm("counter", name="XP", amount=5, who="party")).table

    async def part(self):
        """End a session, restart, and begin the next."""
        recap = (await self.gm("session end")).table
        await self.t.restart()
        return recap + (await self.gm("session start")).table


async def sheet_of(player):
    return (await (await player("character export")).card.attachments[0].read()).decode()


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["d100", "d12"])
async def test_four_sessions_with_loot_advancement_and_a_replacement(empty, ruleset):
    c = Campaign(empty, ruleset)
    await c.meet()
    await c.fight()
    await c.loot()
    assert "Session 2 begins" in await c.part()
    await c.advance()
    assert "Doc Marrow is back to Salve 2/2" in await c.part()
    died = await c.fall()
    between = await c.part()
    assert "Brannock Tull (dead)" in between
    assert "Session 4 begins" in between
    await c.replace(died)
    assert "Session 4 recap" in (await c.gm("session end")).table

    sheets = {player: await sheet_of(player) for player in (c.sable, c.brannock, c.iri, c.doc)}
    for player, lines in (
        (c.sable, [f"Stealth {5 * c.step}", "counter XP 5", "ammo 1/2"]),
        (c.brannock, ["Wren", "Plate: PD +2\n", "counter XP 5"]),
        (c.iri, ["counter Credits 60", "counter XP 15"]),
        (c.doc, ["counter Credits 5", "2/2 per session", "ability Dose"]),
    ):
        assert [line for line in lines if line not in sheets[player]] == [], sheets[player]
    log = (await (await c.gm("log", download=True)).card.attachments[0].read()).decode()
    assert all(told in log for told in ("Raider gives Plate", "Stealth", "by their player's choice", "Wren"))
