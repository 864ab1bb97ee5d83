"""A move's line on a page of the log."""

from bot.rules.checks import moves as checks
from bot.rules.combat import abilities
from bot.rules.model.log import REMARK, Entry, Note
from bot.rules.model.names import command, mention
from bot.rules.model.viewer import PUBLIC, Viewer
from tests.rules.game import GM, Game, V, equipped

AS_GM = Viewer(GM, gm=True)


def move(*notes):
    return Entry(V, 1, 0, notes)


def test_a_roll_keeps_its_result_and_loses_its_working():
    entry = Game().do(V, checks.check, "STR", 40, dice=[60]).outcome.entry
    assert "🎲 60 + 5 STR = 65" in entry.read_by(PUBLIC)
    assert entry.in_brief(PUBLIC) == "Vex · Strength · difficulty 40: Success with 65."


def test_a_short_line_has_the_readers_of_the_whole_line():
    entry = move(
        Note("Vex rolled (🎲 4).", "Vex failed (🎲 4).", brief="Vex rolled.", gm_brief="Vex failed."),
        Note("Lurker hides (🎲 9).", only=(), brief="Lurker hides."),
        Note("Mara listens (🎲 2).", secluded=7, brief="Mara listens."),
        Note(f"Vex takes 4.{REMARK}🎲 1d6 [4]"),
    )
    assert entry.in_brief(Viewer(V)) == "Vex rolled. Vex takes 4."
    assert entry.in_brief(AS_GM) == "Vex failed. Lurker hides. Mara listens. Vex takes 4."


def test_a_long_line_is_never_cut_inside_a_mention_or_a_command():
    line = f"{mention(10**18)} should try {command('character set')} with {mention(10**17)} today"
    cuts = {move(Note(line)).in_brief(PUBLIC, room) for room in range(70)}
    assert line in cuts
    assert len(cuts) > 5
    assert all(cut.count("\x02") == cut.count("\x03") for cut in cuts)


def test_an_ability_with_a_roll_is_named_once():
    g = equipped("ability Mend: roll WIS heals Body").do(
        V, abilities.activate, "Mend", None, "Mara", dice=[60]
    )
    for viewer in (PUBLIC, AS_GM):
        assert g.outcome.entry.in_brief(viewer).count("Vex activates Mend") == 1
