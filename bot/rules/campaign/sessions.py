"""Game sessions and the scene's stress."""

from bot.rules import killswitch
from bot.rules.checks import focus, lifecycle, unseen
from bot.rules.combat import rests
from bot.rules.engine.play import Play
from bot.rules.gear import counts
from bot.rules.model.events import NextStepsOffered, PauseStands
from bot.rules.model.facts.table import SessionBegan, SessionEnded, StressSet
from bot.rules.model.facts.timers import StillPaused
from bot.rules.model.names import command, listed
from bot.rules.model.session import Session
from bot.rules.model.traits import Refill
from bot.rules.model.values import RuleError, replace
from bot.rules.story import chronicle

MAX_STRESSED_THREADS = 50


def start(play: Play, unless_open: bool = False) -> None:
    """Start a session, ending any open one, and refill Focus."""
    play.require_gm("start a session")
    if play.table.session and unless_open:
        raise RuleError(f"A session is already open. To begin the next one, use {command('session start')}.")
    if play.table.session:
        end(play)
    number = chronicle.next_number(play)
    chronicle.recall(play, private=False)
    lifecycle.expire_all_focus(play)
    unseen.pay_mind(play)
    play.update(
        sessions=number,
        session=Session(number),
        focus_spent={},
        checks={key: replace(check, stale=True) for key, check in play.table.checks.items()},
        encounters={key: replace(e, recapped=e.played) for key, e in play.table.encounters.items()},
    )
    play.report(SessionBegan(number))
    if play.table.paused:
        play.report(StillPaused())
        play.events.append(PauseStands())
    counts.refill(play, play.table.characters.values(), Refill.SESSION)
    rests.offer(play)
    play.events.append(NextStepsOffered(ended=None))


def end(play: Play, number: int | None = None) -> None:
    """End the session: open Kill Switch scenes finish, unused help lapses, and the recap is posted."""
    play.require_gm("end a session")
    if play.table.session is None:
        raise RuleError(f"No session is open. Start one with {command('session start')}.")
    if number not in (None, play.table.session.number):
        raise RuleError(f"That session is over. To end the open one, use {command('session end')}.")
    play.load_story()
    _finish_scenes(play)
    focus.ask_to_keep_dice(play)
    session = play.table.session
    lifecycle.expire_all_focus(play)
    play.report(SessionEnded(session, play.table))
    chronicle.close_chapter(play, session)
    play.update(session=None, assists=(), staged=None)
    _count_session(play)


def _count_session(play: Play) -> None:
    """Add the session that has ended to each living character who is being played."""
    for key in play.table.active.values():
        who = play.table.characters.get(key)
        if who and not who.dead and who.sessions is not None and who.player not in play.table.benched:
            play.put(who, sessions=who.sessions + 1)


def _finish_scenes(play: Play) -> None:
    """Finish the open Kill Switch scenes, once the GM has agreed to each death by name."""
    players = killswitch.scenes(play)
    if not players:
        return
    doomed = [who.name for who in play.table.characters.values() if play.table.doomed(who.id)]
    play.confirm(
        f"A Kill Switch scene is still open. If this session ends, {listed(doomed, most=50)} will die. "
        f"To spare them, use {command('killswitch cancel')} first.",
        "End the session",
        risky=True,
    )
    for player in players:
        killswitch.finish(play, player)


def set_stress(play: Play, on: bool) -> None:
    """Turn stress on or off: for this thread, or from the table's own channel for the whole table (D5)."""
    play.require_gm("set the scene's stress")
    play.ruleset.require("stress")
    threads = {key: held for key, held in play.table.thread_stress.items() if key != play.channel}
    if play.channel == play.table.home:
        play.update(stress=on, thread_stress={})
    elif on == play.table.stress:
        play.update(thread_stress=threads)
    elif len(threads) < MAX_STRESSED_THREADS:
        play.update(thread_stress=threads | {play.channel: on})
    else:
        raise RuleError(
            f"{MAX_STRESSED_THREADS} threads have their own stress. "
            f"{command('stress')} in the table's channel resets them."
        )
    play.report(StressSet(on, play.table.house.stress_limit))
