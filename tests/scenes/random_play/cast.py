"""Who is at the table: making characters, and setting the table up."""

from tests.scenes.harness import GUARD, MARA, VEX

EVEN = "STR 3, AGI 3, END 3, INT 3, PER 3, WIS 3, SPI 3, CHA 3, WLL 3"
MOST_OWN = 5
MOST_NPCS = 9
THINGS = {"vehicle": "AGI 2, END 9, weapon Turret: ranged", "object": "Body 6, PD 3"}
KITS = (
    "talent Climber: +1 Athletics when at heights, item Rope: +1 STR when climbing, item Ration x2",
    "weapon Pistol: ranged ammo 1/2 critical Bleeding, weapon Dart: ranged x2, weapon Knife: melee stowed",
    "weapon Grenade: ranged area",
    "armor Vest: PD +1 and Body +2, ability Mend: cost 1 Mind heals Body 3",
    "ability Dazzle: secondary cost 1 Soul roll 2xCHA vs MD gives Stun",
    "counter Charges 2/2 per rest, ability Overload: cost 1 Charges damages Body 1d6 resist AGI",
)


def name(g, start):
    """Make a name that is neither part of another nor a near miss of one: it ends in a checksum."""
    g.names += 1
    high, low = divmod(g.names, 100)
    digits = high, low, (high + low) % 100
    return start + "".join("aeiou"[digit // 20] + "bcdfghjklmnpqrstvwxz"[digit % 20] for digit in digits)


def sheet(g, kind=None):
    plain = g.scene.sheet(g.pick.choice([VEX, MARA, GUARD]))
    return THINGS.get(kind) or "\n".join([*g.pick.sample(KITS, g.pick.choice([0, 2, 4])), plain])


def owned(g, person):
    """List a player's characters, or for None the NPCs, the oldest first."""
    return [c for c in g.table.characters.values() if c.player == (person and person.id)]


async def make_room(g, person, most):
    doomed = {phrase.character for phrase in g.table.phrases.values() if phrase.said_in}
    for old in [c for c in owned(g, person) if c.id not in doomed][: 1 - most]:
        await g.do(person or g.gm, g.places[0], "character delete", character=old.name)


async def recruit(g, person, place, kind="person", stats=None, **options):
    """Give a player a new character."""
    await make_room(g, person, MOST_OWN)
    new = name(g, kind[:3].title())
    await g.do(person, place, "character new", name=new, sheet=stats or sheet(g, kind), kind=kind, **options)
    if person is g.guest and person.id in g.table.away:  # Scenarios need them here, and not on the bench.
        await g.do(person, place, "away")
    return new


async def add_npc(g, place, kind="person", stats=None, hidden=False, **options):
    await make_room(g, None, MOST_NPCS)
    new = name(g, "Lurk" if hidden else "Foe")
    stats = stats or sheet(g, kind)
    await g.do(g.gm, place, "npc add", name=new, sheet=stats, kind=kind, hidden=hidden, **options)
    return new


async def add_group(g, place):
    """Add a group, on either side. Some have a member whom the players cannot see."""
    side = g.pick.choice(["npcs", "npcs", "players"])
    hidden = g.pick.random() < 0.4
    new = await add_npc(g, place, hidden=hidden, count=3, together=True, side=side)
    for number in (2, 3) if hidden else ():
        await g.do(g.gm, place, "npc reveal", name=f"{new} {number}")


async def set_up(g):
    here = g.places[0]
    await g.do(g.gm, here, "table setup", ruleset=g.scene.ruleset)
    await link(g)
    await g.do(g.gm, here, "session start")
    await g.do(g.gm, here, "table settings", combat_base=20, stress_limit=40, focus_per_session=3)
    await g.do(g.gm, here, "table settings", dying=g.pick.random() < 0.6)
    await open_fights(g)
    await g.do(g.gm, here, "killswitch deal")


async def link(g):
    await g.do(g.gm, g.linked, "table link", table=g.places[0])
    assert g.linked.id in g.table.links.channels


async def end_encounter(g, place):
    if place.id in g.table.encounters:
        await g.do(g.gm, place, "encounter end")


async def open_fights(g):
    """Begin a fight in the channel and a social encounter elsewhere, with two players in both."""
    here = g.places[0]
    elsewhere = g.pick.choice(g.places[1:])
    for place, kind, players in ((here, "combat", g.players), (elsewhere, "social", g.players[:2])):
        await g.do(g.gm, place, "encounter start", kind=kind)
        for player in players:
            await recruit(g, player, place)
            await g.do(player, place, "encounter join")
        await (add_group if place is here else add_npc)(g, place)
        await add_npc(g, place, hidden=True)
        await g.do(g.gm, place, "encounter begin")
