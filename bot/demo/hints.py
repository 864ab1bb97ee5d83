"""The demo's front page.

A test follows each hint by its markup: it opens `a`, types `kbd`, picks `i`, taps `b`, views as `em`, and
sends the dealt phrase for `var`.
"""

from collections.abc import Sequence

SEATED = (
    'Roll a check. <a href="table/Vex">Open the table as Vex</a>. Type <kbd>/check</kbd> and press '
    "<kbd>Enter</kbd>. Type <kbd>Ath</kbd>, pick <i>Athletics</i> from the list, and tap <b>Send</b>.",
    'Take a character. <a href="table/Tam">Open the table as Tam</a>, who has none. Scroll up to the first '
    "card, and tap <b>Ready-made character</b>, then <b>Doc Marrow</b>. Make my own opens the builder.",
    'Run a fight. <a href="table/GM">Open the table as the GM</a>. Tap <b>Start a fight</b>, '
    "then <b>Start Scrapyard Toll</b>. View as <em>Vex</em> and tap <b>Join</b>. View as <em>GM</em> and tap "
    "<b>Begin</b>. Play from the turn card, as whoever it names.",
    'Say your last words. <a href="dm/Vex">Open Vex\'s DMs</a>, and send the bot <var>the phrase</var> that '
    'it dealt. Come back, <a href="table/GM">open the table as the GM</a>, and tap <b>Finish</b>.',
)
EMPTY = (
    'Set the table up. <a href="table/GM">Open it as the GM</a>. Type <kbd>/table setup</kbd> and press '
    "<kbd>Enter</kbd>.{ruleset} Tap <b>Send</b>. Buttons lead on from there.",
)
RULESET = " Pick <i>ruleset</i>, then <i>{}</i>."

PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Last Word</title>
<style>
  :root {{ color-scheme: dark; font: 16px/1.45 system-ui, sans-serif }}
  body {{ max-width: 36em; margin: auto; padding: 0 1em }}
  ol {{ padding-left: 1.4em }}
  li {{ margin: .7em 0 }}
  kbd {{ background: #333; padding: .1em .3em; white-space: nowrap }}
  th, td {{ padding: .4em 1.5em .4em 0; text-align: left }}
</style>
<h1>Last Word</h1>
<p>This is the real bot on a simulated Discord. One view is open at a time, so use your browser's Back button
to return here. At the table, the menu at the top lets you view as someone else.</p>
<ol>{hints}</ol>
<table>{people}</table>
</html>"""


def front_page(ruleset: str, names: Sequence[str], *, empty: bool) -> str:
    """Write the hints, and a link to what each person sees."""
    choice = "" if ruleset == "d100" else RULESET.format(ruleset)
    return PAGE.format(
        hints="".join(f"<li>{hint.format(ruleset=choice)}</li>" for hint in (EMPTY if empty else SEATED)),
        people="".join(
            f'<tr><th>{name}<td><a href="table/{name}">The table</a><td><a href="dm/{name}">DMs</a>'
            for name in names
        ),
    )
