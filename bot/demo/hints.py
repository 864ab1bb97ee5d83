"""The demo's front page.

A test follows each hint by its markup. It opens `a`, picks `i`, taps `b`, taps `u` if that is
offered, and views as `em`. In a form, it opens the menu `dfn` and writes `q`. For `var`, it sends the phrase.
"""

from collections.abc import Sequence

SEATED = {
    "Roll a skill": '<a href="panel/Mara">Open /player as Mara</a>. Tap <b>Roll…</b>, and then '
    "<b>Athletics</b>.{keep}",
    "Speak in character": '<a href="panel/Mara">Open /player as Mara</a>. Tap <b>Speak</b>, and then '
    "<b>Say something</b>. Write <q>Who is there?</q> and tap <b>Submit</b>.",
    "Find a clue": '<a href="panel/Vex">Open /player as Vex</a>. The GM has asked for a roll, so tap '
    "<b>Roll it</b>.{keep} Only you see the clue, until you tap <b>Share</b>.",
    "Start a fight": '<a href="panel/GM">Open /gm</a>. Tap <b>Fight</b>, and then <b>Start a fight</b>. '
    "Under <dfn>Which NPCs</dfn>, pick <i>Soldier</i>, and tap <b>Submit</b>.",
    "Join it": '<a href="table/Vex">Open the table as Vex</a>, and tap <b>Join</b>. View as <em>GM</em>, and '
    "tap <b>Begin</b>.",
    "Attack": '<a href="table/Vex">Open the table as Vex</a>. Tap <b>Attack</b>, and then '
    "<b>Soldier</b>.{keep}",
    "Say your Kill Switch": '<a href="panel/Vex">Open /player as Vex</a>, and tap <b>My phrase</b>. Send '
    "<var>that phrase</var> as a message. Scroll down to see what it sets off, or go to the next step.",
    "Do one last deed": '<a href="table/Vex">Open the table as Vex</a>, and tap <b>In my own words…</b>. '
    "Write <q>I hold the bridge</q> and tap <b>Submit</b>.",
    "Play on": '<a href="table/GM">Open the table as the GM</a>, and tap <b>Finish</b>. Come back, '
    '<a href="panel/Vex">open /player as Vex</a>, and tap <b>Ready-made character</b> and <b>Doc Marrow</b>.',
}
KEEP = " If it offers to spend Mind, tap <u>Keep the dice</u>."
EMPTY = {
    "Set the table up": '<a href="setup/GM">Send /table setup as the GM</a>. Buttons lead on from there.',
    "Take a character": '<a href="panel/Vex">Open /player as Vex</a>. Tap <b>Ready-made character</b>, and '
    "then <b>Doc Marrow</b>.",
}

PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Last Word</title>
<style>
  :root {{ color-scheme: dark; font: 16px/1.45 system-ui, sans-serif }}
  body {{ max-width: 36em; margin: auto; padding: 0 1em }}
  ol {{ padding-left: 1.4em }}
  li {{ margin: .7em 0 }}
  h2 {{ font-size: 1em; margin: 0 }}
  li::marker, u, i, em, dfn {{ font-weight: bold; font-style: normal; text-decoration: none }}
  kbd {{ background: #333; padding: .1em .3em; white-space: nowrap }}
  th, td {{ padding: .4em 1.5em .4em 0; text-align: left }}
</style>
<h1>Last Word</h1>
<p>Last Word referees a tabletop role-playing game. Each player holds a secret phrase, their Kill Switch: say
it, and your character succeeds and dies.</p>
<p>This is the real bot on a simulated Discord, playing {ruleset}. Tap a step's link, play the step, and come
back with your browser's Back button. The menu above the table lets you view as someone else.</p>
<ol>{hints}</ol>
<p>You can also type a command, such as <kbd>/player</kbd>: press Enter twice, and scroll down to its answer.
The simulator draws a portrait only on a character's first post.</p>
<table>{people}</table>
</html>"""


def front_page(ruleset: str, names: Sequence[str], *, empty: bool) -> str:
    """Write the hints, and a link to what each person sees."""
    keep = KEEP if ruleset == "d12" else ""
    hints = EMPTY if empty else SEATED
    return PAGE.format(
        ruleset=ruleset,
        hints="".join(f"<li><h2>{title}</h2>{hint.format(keep=keep)}</li>" for title, hint in hints.items()),
        people="".join(
            f'<tr><th>{name}<td><a href="table/{name}">The table</a><td><a href="dm/{name}">DMs</a>'
            for name in names
        ),
    )
