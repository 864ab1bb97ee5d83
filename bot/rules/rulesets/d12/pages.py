"""What `/help` says of the d12 ruleset."""

from bot.rules.model.names import command
from bot.rules.rulesets.protocol import Pages

PAGES = Pages(
    checks="""\
Roll twelve-sided dice, as many as **your skill + its higher stat**. Without the skill, use its lower stat.
Each die that reaches the **difficulty** (usually 8) is a success ✓, and each 1 takes one away ✗.
A 12 ★ also earns a **Critical die**: 2 more successes if it reaches the difficulty, or else 1.
With 1 or more left you succeed. 0 fails, and below 0 is a critical failure.""",
    focus=f"""\
Before any Critical die you may move dice up: one free step for each Legendary rank, then **one step for \
each Mind**. A 1 cannot be moved. The roll pauses when that could matter, and offers the best use of each \
amount. {command("focus offers:")} makes it pause less, or never.
To help before a roll, tap **Assist** or use {command("assist")}. If you succeed, they roll one more die.""",
    attack="""\
An attack's difficulty is **the target's defense**, plus the weapon's modifier for the range. \
Each success is 1 damage.""",
    goal="the size of your opponent's pool",
    sheet="""\
> STR 5, AGI 4, END 3, Athletics 2
> Xenobiology 3 INT, PD +2, Body 7/12
> weapon Sling: ranged +2 -1/0/+2
> Legendary 1""",
)
