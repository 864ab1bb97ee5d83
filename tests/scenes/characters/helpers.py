"""What the scenes of characters share."""

import discord

from tests.scenes.harness import VEX, parts

KIT = """talent Rooftop Kid: +10 Athletics when at heights
item Rope: +5 Athletics when climbing
weapon Pistol: ranged 1d6 ammo 1/6
weapon Knife: melee stowed
ability Mend: cost 1 Mind heals Body 3
ability Dazzle: secondary cost 1 Soul roll 2xCHA vs MD gives Dazzled (checks -1)
ability Overload: damages Body 4 resist AGI"""
WORDS = "It hums when the tide turns, and nobody on the docks will say why. " * 3
FULL = "\n".join(
    [
        VEX.replace("3d6", "3d6 ammo 4/6"),
        *(f'talent Knack {n}: +{n} Charm when at sea "{WORDS}"' for n in range(1, 17)),
        "augmentation Legs: +2 STR",
        "item Kit: +10 Athletics stowed",
        "item Medkit x3",
        "counter Credits 500",
        *(f'ability Trick {n}: cost 1 Mind "{WORDS}"' for n in range(1, 11)),
        "roll Fireball: 6d6",
        'note "Owes the dock guild"',
    ]
)


async def equip(t):
    await t.vex("character set", changes=KIT.replace("\n", "; "))


async def vex_sheet(t):
    return (await t.character("Vex")).sheet


async def trait_count(t, name):
    return next(trait.count for trait in (await t.character("Vex")).sheet.all_traits if trait.name == name)


async def strengths(t, field="saved"):
    return {name: each.sheet.stat("STR") for name, each in getattr(await t.stored(), field).items()}


def choices(seen):
    return [o.label for p in parts(seen.card) if isinstance(p, discord.SelectMenu) for o in p.options]
