"""Characters that a newcomer can play at once."""

from typing import NamedTuple

from bot.rules.engine.play import Play
from bot.rules.model.abilities import Ability, Activation, Cost, Grant
from bot.rules.model.names import command, find, fold, listed
from bot.rules.model.sheet import Profile, Sheet, Skill, Weapon
from bot.rules.model.stats import MELEE, RANGED, STATS, UNARMED, Defence, Track
from bot.rules.model.traits import CHECKS, Modifier, Trait, TraitKind
from bot.rules.model.values import replace
from bot.rules.rulesets.protocol import Ruleset


class Offer(NamedTuple):
    """A character that a player can take, and a line to choose it by."""

    name: str
    line: str
    profile: Profile


class _Member(NamedTuple):
    name: str
    line: str
    stats: tuple[int, ...]
    ranks: dict[str, int]
    weapon: Weapon
    trait: Trait
    ability: Ability


def _cast(scale: int) -> tuple[_Member, ...]:
    """Return the four built-in characters. Their modifiers are multiplied by the ruleset's `scale`."""
    return (
        _Member(
            "Sable Quill",
            "A scout who moves unseen, and pins foes down from afar.",
            (3, 5, 3, 3, 4, 2, 2, 2, 3),
            {"Stealth": 4, RANGED: 3, "Athletics": 2, "Tracking": 2},
            Weapon("Bolt caster", RANGED, damage_dice=2, gear=2),
            Trait("Trail Sense", TraitKind.TALENT, (Modifier("Tracking", scale),)),
            Ability(
                "Pinning Shot",
                costs=(Cost(1, "Mind"),),
                roll=(RANGED,),
                versus=Defence.PD,
                gives=Grant("Pinned", (Modifier(CHECKS, -2 * scale),), rounds=2),
            ),
        ),
        _Member(
            "Brannock Tull",
            "A bruiser who hits hard, and keeps friends standing.",
            (5, 3, 5, 2, 2, 3, 2, 2, 3),
            {"Athletics": 4, MELEE: 3, "Coercion": 2, "Survival": 2},
            Weapon("Breaker bar", MELEE, damage_dice=2, gear=2),
            Trait("Foghorn Voice", TraitKind.TALENT, (Modifier("Coercion", scale),)),
            Ability(
                "Stand Fast",
                Activation.SECONDARY,
                costs=(Cost(1, "Soul"),),
                gives=Grant("Steadied", (Modifier("PD", 2 * scale),), rounds=1),
            ),
        ),
        _Member(
            "Iri Vantongue",
            "A talker who charms, lies, and wounds with a word.",
            (2, 3, 2, 3, 4, 3, 3, 5, 3),
            {"Charm": 4, "Deception": 3, "Skulduggery": 2, RANGED: 1},
            Weapon("Sleeve dart", RANGED, gear=1),
            Trait("Lockpick Fingers", TraitKind.AUGMENTATION, (Modifier("Skulduggery", scale),)),
            Ability(
                "Needling Word",
                costs=(Cost(1, "Soul"),),
                roll=("Charm",),
                versus=Defence.MD,
                damages=Track.MIND,
            ),
        ),
        _Member(
            "Doc Marrow",
            "A medic who mends people, and gets into machines.",
            (2, 3, 3, 5, 3, 4, 3, 2, 2),
            {"Medicine": 4, "Computers": 3, "Piloting": 2, UNARMED: 1},
            Weapon("Shock glove", UNARMED, damage_dice=2, gear=1),
            Trait("Wrist Jack", TraitKind.AUGMENTATION, (Modifier("Piloting", scale),)),
            Ability("Patch Up", costs=(Cost(1, "Mind"),), roll=("Medicine",), heals=Track.BODY),
        ),
    )


def sized(weapon: Weapon, ruleset: Ruleset) -> Weapon:
    """Give a weapon with only the numbers that a ruleset reads."""
    return replace(weapon, gear=0) if ruleset.rolls_damage else replace(weapon, damage_dice=1)


def sized_sheet(ruleset: Ruleset, stats: tuple[int, ...], ranks: dict[str, int], weapon: Weapon) -> Sheet:
    """Make a built-in sheet for a ruleset. `stats` are the nine in order, and `ranks` are as in `d12`."""
    return Sheet(
        dict(zip(STATS, stats, strict=True)),
        {skill: Skill(rank * ruleset.rank_scale) for skill, rank in ranks.items()},
        weapons=(sized(weapon, ruleset),),
    )


def _built_in(ruleset: Ruleset) -> list[Offer]:
    found = []
    for member in _cast(ruleset.rank_scale):
        sheet = sized_sheet(ruleset, member.stats, member.ranks, member.weapon)
        sheet = replace(sheet, abilities=(member.ability,)).with_traits([member.trait])
        found.append(Offer(member.name, member.line, Profile(sheet, member.name)))
    return found


def ready_made(ruleset: Ruleset) -> list[Profile]:
    """List the built-in characters, with ranks sized for a ruleset."""
    return [offer.profile for offer in _built_in(ruleset)]


def on_offer(play: Play) -> list[Offer]:
    """List the characters that can be taken at a table, in the order in which they are offered."""
    taken = set(map(fold, play.table.pregens))
    return [*pregens(play), *(offer for offer in _built_in(play.ruleset) if fold(offer.name) not in taken)]


def named(play: Play, name: str) -> Offer:
    """Find the character on offer that someone typed or picked."""
    offers = {offer.name: offer for offer in on_offer(play)}
    hint = f"See them all with {command('character ready')}."
    return play.resolve(lambda text: find(text, offers, "ready-made character", hint), name)


def pregens(play: Play) -> list[Offer]:
    return [Offer(name, _line(each.sheet), each) for name, each in play.table.pregens.items()]


def _line(sheet: Sheet) -> str:
    """Sum a sheet up by its best skills, or else stats, and its first weapon and ability."""
    skills = sorted(filter(sheet.rank, sheet.skills), key=sheet.rank, reverse=True)
    stats = [STATS.get(name, name) for name in sorted(sheet.stats, key=sheet.stat, reverse=True)]
    has = [weapon.name for weapon in sheet.weapons[:1]] + [ability.name for ability in sheet.abilities[:1]]
    parts = {"Best at": (skills or stats)[:2], "Has": has}
    return " ".join(f"{what} {listed(names)}." for what, names in parts.items() if names) or "A blank slate."
