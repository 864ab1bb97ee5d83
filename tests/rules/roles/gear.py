from bot.rules import checks
from bot.rules.checks import focus
from bot.rules.combat import abilities, encounters, loot
from bot.rules.engine import targets
from bot.rules.gear import counts, giving, readying, rewards, stash
from bot.rules.health import harm
from bot.rules.model.stats import Track
from bot.rules.model.traits import TraitKind
from tests.rules import situations as at
from tests.rules.game import GM, V, equipped
from tests.rules.roles import ANYONE, GM_ONLY, VEXS, card_id, only, row


def laden():
    return equipped("item Rope stowed", "counter Credits 5", "weapon Bow: ranged ammo 0/1 stowed")


def stocked():
    return equipped("item Rations x3").do(V, stash.put, "Rations")


def won():
    g = at.fighting()
    return g.do(GM, harm.damage, g["Guard"].id, Track.BODY, 99).do(GM, encounters.end)


PARTY = only("gm", "owner", "other", rest="^The stash is the party's")

ROWS = [
    row(stocked, VEXS, abilities.use_item, "Rations", "Vex"),
    row(stocked, VEXS, stash.put, "Rations", 1, "Vex"),
    row(stocked, PARTY, stash.take, "Rations", "Mara"),
    row(stocked, PARTY, stash.give, "Rations", "Mara", None, "stash"),
    row(stocked, PARTY, stash.change, "Rations", -1, "stash"),
    row(stocked, PARTY, stash.make, "Gold", TraitKind.COUNTER, 5),
    row(stocked, PARTY, stash.require_member),
    row(stocked, ANYONE, stash.is_meant, "stash"),
    row(stocked, GM_ONLY, rewards.give_new, "XP", TraitKind.COUNTER, 1, lambda g: [g["Vex"].id]),
    row(stocked, GM_ONLY, rewards.give_stashed, "Rations", 1, lambda g: [g["Vex"].id]),
    row(won, GM_ONLY, loot.take, lambda g: max(g.table.leftovers)),
    row(laden, VEXS, counts.change, "Credits", 1, "Vex"),
    row(laden, VEXS, giving.give, "Rope", "Mara", None, "Vex"),
    row(laden, VEXS, readying.equip, "Rope", True, "Vex"),
    row(laden, VEXS, readying.draw, "Bow", "Vex"),
    row(laden, VEXS, readying.reload, "Bow", "Vex"),
    row(at.calm, only("gm", rest="^There is no character called"), targets.find, "party, Ghost"),
    row(at.asked, only("gm", "owner", rest="^This card is for Vex"), checks.due, card_id),
    row(at.paused, only("gm", "owner", "other", rest="^Only a character's"), focus.choose_offers, "never"),
]
