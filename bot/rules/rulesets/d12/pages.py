"""What `/help` says of the d12 ruleset."""

from bot.rules.model.names import command
from bot.rules.rulesets.protocol import Pages

PAGES = Pages(
    checks="""\
Roll a pool of d12s: **rank + the skill's higher stat**, or the lower stat alone with no rank.
Each die at or above the Success Number (8 unless set) is +1 ✓, and each 1 is −1 ✗.
A 12 ★ also earns a **Critical die**: +2 if it reaches the Success Number, else +1.
A net of 1 or more succeeds, 0 fails, and less is a critical failure.""",
    focus=f"""\
Before any Critical die you may move dice up: one free step for each Legendary rank, then **one step for \
each Mind**. A 1 cannot be moved. The roll pauses when that could matter, and offers the best use of each \
amount. {command("focus offers:")} makes it pause less, or never.
To help before a roll, tap **Assist** or use {command("assist")}. If you succeed, they roll one more die.""",
    attack="""\
An attack's Success Number is **the target's defence**, plus the weapon's modifier for the range. \
Each net success is 1 damage.""",
    goal="the size of your opponent's pool",
    sheet="""\
> STR 5, AGI 4, END 3, Athletics 2
> Xenobiology 3 INT, PD +2, Body 7/12
> weapon Sling: ranged +2 -1/0/+2
> Legendary 1""",
)
