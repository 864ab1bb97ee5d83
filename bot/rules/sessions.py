"""Game sessions, the scene's stress, and the recap."""

from msgspec.structs import replace

from bot.rules import killswitch, rolling
from bot.rules.base import RuleError
from bot.rules.events import Recap
from bot.rules.names import counted, listed, mention
from bot.rules.play import Play
from bot.rules.state import Session, Table

MAX_STRESSED_THREADS = 50


def start(play: Play, unless_open: bool = False) -> None:
    """Start a session, ending any open one, and refill Focus."""
    play.require_gm("start a session")
    if play.table.session and unless_open:
        raise RuleError("A session is already open. To begin the next one, use `/session start`.")
    if play.table.session:
        end(play)
    rolling.end_all_chances(play)
    number = play.table.sessions + 1
    play.update(
        sessions=number,
        session=Session(number),
        focus_spent={},
        checks={key: replace(check, stale=True) for key, check in play.table.checks.items()},
        encounters={key: replace(e, recapped=e.played) for key, e in play.table.encounters.items()},
    )
    refilled = "" if "session focus" in play.ruleset.lacks else " Everyone's Focus is refilled."
    play.note(f"Session {number} begins.{refilled}")


def end(play: Play) -> None:
    """End the session: open Kill Switch scenes finish, unused help lapses, and the recap is posted."""
    play.require_gm("end a session")
    if play.table.session is None:
        raise RuleError("No session is open. Start one with `/session start`.")
    for player in killswitch.scenes(play):
        killswitch.finish(play, player)
    session = play.table.session
    rolling.end_all_chances(play)
    play.events.append(recap(play.table, session))
    play.update(session=None, assists=(), staged=None)
    play.note(f"Session {session.number} ends.", silent=True)


def set_stress(play: Play, on: bool) -> None:
    """Put the scene under stress, or take it off: in a thread that one, and else all of them (D5)."""
    play.require_gm("set the scene's stress")
    play.ruleset.require("stress")
    threads = {key: held for key, held in play.table.thread_stress.items() if key != play.channel}
    if play.channel == play.table.id:
        play.update(stress=on, thread_stress={})
    elif on == play.table.stress:
        play.update(thread_stress=threads)
    elif len(threads) < MAX_STRESSED_THREADS:
        play.update(thread_stress=threads | {play.channel: on})
    else:
        raise RuleError(
            f"{MAX_STRESSED_THREADS} threads have their own stress. "
            "`/stress` in the table's channel resets them."
        )
    limit = play.table.house.stress_limit
    play.note(
        f"⚡ The scene is under stress: a die of {limit} or less fails by itself."
        if on
        else "The stress lifts."
    )


def recap(table: Table, session: Session) -> Recap:
    """Tell the session's story from what the whole table saw."""
    tallies = session.tallies
    best = max((t.best for t in tallies.values() if t.best), key=lambda h: h.luck, default=None)
    worst = min((t.worst for t in tallies.values() if t.worst), key=lambda h: h.luck, default=None)
    rounds = [*session.encounters, *filter(None, (e.played - e.recapped for e in table.encounters.values()))]
    focus = {
        mention(player): [
            f"{n} {what}"
            for n, what in ((t.focus_own, "spent"), (t.focus_lent, "lent"), (t.mind, "Mind"))
            if n
        ]
        for player, t in tallies.items()
    }
    dead = {c.id for c in table.characters.values() if c.dead}
    known = ((who, table.characters.get(who.character or 0)) for who in session.fallen)
    seen = (now.roller if now else who for who, now in known if not (now and now.hidden))
    fallen = sorted(seen, key=lambda who: who.player is None)
    rolls = [f"Best: {best.text}", f"Worst: {worst.text}"] if best and worst else []
    if session.secret_rolls:
        rolls.append(f"{counted(session.secret_rolls, 'roll')} against a secret difficulty")
    parts = {
        "Encounters": [f"{counted(len(rounds), 'encounter')}, {counted(sum(rounds), 'round')} in all"]
        if rounds
        else [],
        "Rolls": rolls,
        "Focus": [f"{who}: {', '.join(spent)}" for who, spent in focus.items() if spent],
        "Who fell": [listed((f"{w.name}{' (dead)' * (w.character in dead)}" for w in fallen), most=12)]
        if fallen
        else [],
        "Last words": [line for t in tallies.values() for line in t.last_words],
        "Luck": [
            f"{mention(player)}: average {t.rolled / t.dice:.1f} on {counted(t.dice, 'die', 'dice')}, "
            f"{t.expected / t.dice:.1f} expected"
            for player, t in sorted(
                tallies.items(), key=lambda each: -each[1].rolled / (each[1].expected or 1)
            )
            if t.dice
        ],
    }
    return Recap(
        f"Session {session.number} recap",
        tuple((name, tuple(lines)) for name, lines in parts.items() if lines),
    )
