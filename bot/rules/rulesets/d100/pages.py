"""What `/help` says of the d100 ruleset."""

from bot.rules.model.names import command
from bot.rules.rulesets.protocol import Pages

PAGES = Pages(
    checks=f"""\
A check is **a die of 1 to 100 + your skill + its stat**. Reach the **difficulty**, and you succeed. \
With no fitting skill, add a stat alone.
If skill and stat already reach it, you succeed. The die is then rolled only for a chance of a critical hit.
**Under stress** the die is always rolled, and {{stress_limit}} or less fails whatever the total. \
Talents lower that limit. The GM puts a whole scene under stress with {command("stress")}.""",
    focus=f"""\
Each player has **{{focus_per_session}} Focus** a session. It cancels an automatic failure: the same die \
stands, and passes if the total is enough. Tap **Focus** on your own roll, or on a friend's to lend it.
To help before a roll, tap **Assist** or use {command("assist")}. You roll first, and a pass adds 10.""",
    attack="An attack's difficulty is **{combat_base} + the target's defense**. "
    "Each point of defense or cover counts {defense_weight}. A hit deals the weapon's dice in damage.",
    goal="1 + a tenth of your opponent's modifier",
    sheet="""\
> STR 5, AGI 4, END 3, Athletics 10
> Xenobiology 8 INT, PD +2, Body 7/12
> weapon Rifle: ranged 3d6
> talent Steady Hands: stress -5""",
)
