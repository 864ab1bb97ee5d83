"""The pages of `/help`, in the words and house rules of the table that asks."""

from msgspec.structs import asdict

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Select
from bot.cards.common.sentences import full_name
from bot.rules.model.house import HouseRules
from bot.rules.model.names import command, listed
from bot.rules.model.stats import STATS
from bot.rules.rulesets import RULESETS, house_rules_of
from bot.rules.rulesets.protocol import Ruleset

TITLES = {
    "players": "For players",
    "gm": "For the {gm}",
    "checks": "Checks",
    "focus": "Focus and help",
    "killswitch": "The Kill Switch",
    "encounters": "Encounters",
    "actions": "Actions",
    "attacks": "Attacks and defense",
    "wounds": "Wounds and rests",
    "contests": "Contests",
    "gear": "Traits, gear and abilities",
    "sheets": "Sheets",
    "dice": "Dice",
    "terms": "The game's own terms",
    "privacy": "Privacy",
}

_PAGES = {
    "players": f"""\
**{command("player")} is all that you need.** It offers you a character, and shows what waits on you. \
Its buttons roll, use abilities and gear, and show your secret phrase.
**When asked to roll,** tap Roll, or Assist to help a friend.
**In a fight,** tap Join, then play from the turn card.
**Need a break?** Its Pause button stops play, and nobody learns who asked.
**The {{gm}}** uses {command("table setup")} once, and then {command("gm")}.
-# Quick ways, once you know them: {command("check")}, {command("roll")} for any dice, {command("odds")}, \
{command("status")}, {command("log")}, {command("pause")}, and {command("undo")} for a mistake.""",
    "gm": f"""\
**{command("table setup")}** makes this channel a table, once.
**{command("gm")}** runs the evening: sessions, rolls, wounds, rewards, NPCs, fights and undo.
**{command("player")}** is all that your players need.
-# Quick ways, once you know them: {command("session start")}, {command("ask")}, {command("damage")}, \
{command("heal")}, {command("npc add")}, {command("encounter start")}, {command("rest")}, \
{command("skip")} and {command("undo")}.
-# Act for anyone with the character option. You may break a rule: \
a command warns you, and a button asks.""",
    "checks": "{checks}",
    "focus": "{focus}",
    "killswitch": f"""\
You hold a secret phrase. Say it at any time, and your character **succeeds, and dies**.
To say it, type it in the channel, DM it to me alone, or use {command("killswitch say")}. \
Case and punctuation do not matter, and it works only from you.
It is safe to read it with {command("killswitch show")}, to change it or to share it.
In the scene, tap **Attack**, **Ability** or **In my own words**, even out of turn.
The {{gm}} says what it does, then taps **Finish**, or **Cancel** after an accident. Either spends \
the phrase.""",
    "encounters": f"""\
You choose your **initiative**: any number up to Agility + Perception + Charisma{{cap}}. \
The highest acts first.
A tie goes to whoever could have chosen higher, then to players, then to who joined first.
If you join late, you act this round unless your place has passed. Anyone who is down is skipped.
Before round 1 the {{gm}} may roll {command("encounter surprise")}: the surprised side loses that round.
Everyone stands on one line. **Short** range is up to 1 step away, **Medium** 2 and **Long** 4.""",
    "actions": f"""\
On your turn you have **one action**: attack, use an ability, make a check, or move a second step.
You can also take each **quick action** once: move a step, Defend, take cover, Dodge, reload or speak.
You cannot both Defend and take cover, and moving ends cover.
**Delay** holds your action, so that you can take it during someone else's turn, before your next.
Changing your **initiative** takes your action, and counts from the next round.
Use the turn card, or {command("act")}.""",
    "attacks": """\
{attack}
Melee needs Short range.
**Defend** raises your Physical Defense against one foe's melee or unarmed attacks, \
and **Dodge** against shots from one range. Both last until {stances}.
**Cover** adds 4 to it, or 2 in a round when you attack. Being aboard a vehicle is cover.
A weapon with ammunition uses one shot an attack. **Reload** appears when it is empty.""",
    "wounds": f"""\
{{zero}}
{{save}} When your turn begins with one, tap **Save** before you act.
🩸 **Bleeding** costs 1 Body a turn unless you pass an Endurance save. **First aid** ends it.
🔥 **Burning** costs its rank in Body as each turn ends. **Recover** takes your action.
💫 **Stun** takes your actions until a save ends it.
😱 **Panic** leaves you acting only to save yourself. **Recover** is a quick action.
These do nothing between encounters. Then the {{gm}} can call a {command("rest")}, \
which heals and refills charges.""",
    "gear": f"""\
Traits and items on your sheet count by themselves. One that only helps at times counts when you pick it: \
tap **With…** before you roll, or give the using option.
**Add…** on {command("player")} makes one from menus. \
{command("character set")} changes one thing, such as `Charm +1` or `item Rope`.
{command("counter")} spends or adds money, XP and charges. \
{command("item give")} and {command("item equip")} move and ready gear.
**Ability** on the turn card, or {command("act ability")}, pays for one, rolls it and applies it. \
Each works once a round.
In an encounter, reloading, drawing or equipping is one quick action.""",
    "contests": f"""\
{command("oppose")} is one roll each, and the higher wins.
{command("contest start")} is {{contest}} reaches {{goal}}. \
The first roll stays hidden until the second is in.
In an encounter you roll on your own turn. Withdrawing is not losing.
In a social encounter the loser loses 1 Mind and 1 Soul, and the winner gains 1 Mind when it ends.""",
    "sheets": f"""\
{command("character build")} guides you. In {command("character new")}, paste what you have, \
or type entries split by commas or lines:
{{sheet}}
> item Rope: +2 Athletics when climbing
> ability Mend: cost 1 Mind heals Body
A stat left out is 0. {command("character import")} reads text, CSV, workbooks and Foundry VTT actors; \
`export` gives the text back.""",
    "dice": """\
`2d6+3` · `d%` · `(1d8+4)*2`
`4d6kh3` keeps the highest three · `2d6!` explodes
`4d10>=7` counts hits · `d20+5 vs 15` has a target
`3x1d6` repeats · `d20; 2d6` rolls both
`2d6+STR` uses your sheet
`1d20+2 dodge the door` has a label""",
    "terms": """\
**Difficulty** is the Action Difficulty Rating (ADR) in d100, and the Success Number (SN) in d12.
Your **action** is the Primary Action. A move or another **quick action** is a Secondary Action.
**PD**, **MD** and **SD** are Physical, Mental and Mystical Defense.
The stats are {stats}.
Body, Mind and Soul are your **tracks**.
Your **Initiative Score** is the highest initiative that you can choose.
A **rank** is your level in a skill, and a **pool** is the dice that you roll in d12.
The **{gm}** runs the game, and plays the **NPCs**: everyone who has no player.""",
    "privacy": f"""\
**Stored:** Discord ids, characters and drafts, the game's log, Kill Switch phrases, pages, pictures, \
the chronicle and who wrote each character's post, in the database of whoever hosts this bot.
**Not stored:** chat, unless someone keeps a post in the chronicle. \
A message is only compared with its author's own phrase, and searched for a roll. \
One that is spoken as a character is posted again, and anyone can ask who wrote it.
The {{gm}} can read private rolls, but no phrase before it is said.
{command("forget")} erases you from every table, and {command("table delete")} erases a table. \
A server's tables are deleted 30 days after it removes the bot.
{{backups}}""",
}

_DOWN = "At 0 Body, Mind or Soul a character is down. Only the {gm} or the Kill Switch kills."
_DYING = """\
At 0 Body, Mind or Soul you save each turn to stay awake. Below 0 you are dying, \
and also save to lose no more.
As far below 0 as your Endurance (for Body), Wisdom (Mind) or Will (Soul), you are at death's door, \
and **die only if you agree**.
**Fortitude** moves Body damage to Soul, until the next turn begins."""
_CONTESTS = {
    "tug": "a tug of war, and the better roll pulls the rope. You win when your lead",
    "race": "a race, and each side counts its own successes. You win when your count",
}


def about_backups(daily_backups: bool) -> str:
    """Say how long erased data lasts in backups. Without daily ones, the last one is never replaced."""
    if daily_backups:
        return (
            "The bot's own backups keep erased data until they are deleted: after 30 days at the latest, "
            "once a newer backup has been made. Copies that its host made may last longer."
        )
    return (
        "This bot makes no daily backups. Any earlier backup, such as one from an upgrade, "
        "can keep erased data until its host deletes it."
    )


def card(topic: str, house: HouseRules, privacy_url: str, *, daily_backups: bool = True) -> Card:
    """Draw one page, with a menu of the others."""
    ruleset = RULESETS[house.ruleset]
    values = {rule.name: house.value(rule) for rule in house_rules_of(ruleset)}
    own = {part: text.format(**values) for part, text in asdict(ruleset.pages).items()}
    page = _PAGES[topic].format(
        **own,
        gm=ruleset.gm,
        stats=listed((f"{full_name(stat)} ({stat})" for stat in STATS), most=len(STATS)),
        backups=about_backups(daily_backups),
        zero=_DYING if house.dying else _DOWN.format(gm=ruleset.gm),
        contest=_CONTESTS[house.contests],
        save=_save(ruleset, house),
        cap=f", and {house.initiative_cap} at most here" if house.initiative_cap else "",
        stances="the round ends" if house.stances_until == "round_end" else "your next turn",
    )
    page = "\n".join(line if line.startswith(("-#", ">")) else f"- {line}" for line in page.splitlines())
    titles = {key: title.format(gm=ruleset.gm) for key, title in TITLES.items()}
    topics = Select(
        "More topics", Action.HELP(), [(title, key) for key, title in titles.items() if key != topic]
    )
    return Card(f"### {titles[topic]} · {house.ruleset}\n{page}{_privacy(topic, privacy_url)}", rows=[topics])


def _save(ruleset: Ruleset, house: HouseRules) -> str:
    return f"A **save** is a roll to resist harm, usually at difficulty {ruleset.save_difficulty(house)}."


def _privacy(topic: str, url: str) -> str:
    if url:
        return f"\n-# [Privacy policy](<{url}>)"
    if topic == "privacy":
        return "\n-# The full policy is docs/privacy.md, in the bot's source."
    return f"\n-# What the bot stores: {command('help topic:privacy')}" if topic in ("players", "gm") else ""
