"""The GM panel's Table and Players."""

from typing import Annotated, assert_never

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.panels import gm_players, gm_table
from bot.cards.panels.gm_home import home
from bot.cards.panels.gm_table import Job
from bot.cards.panels.page import put_under_result
from bot.cogs.common import rule_needs
from bot.cogs.panels.base import GmCog, PageNumber
from bot.cogs.table.undo import undo_question
from bot.rules import killswitch
from bot.rules.campaign import bench, sessions, tables, timers
from bot.rules.checks import free_rolls
from bot.rules.combat import rests
from bot.rules.engine.play import Play
from bot.rules.engine.undo import ConfirmUndoError
from bot.rules.rulesets import all_house_rules
from bot.runtime.cog import pressed, submitted
from bot.runtime.moves import new_phrase
from bot.runtime.responder import Responder


class GmTable(GmCog):
    """The session, rests, stress, phrases, undo, secrets, house rules and the bench."""

    @pressed(Action.GM_TABLE)
    async def table_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, gm_table.page)

    @pressed(Action.GM_JOB)
    async def job_pressed(
        self, interaction: Interaction, job: Annotated[Job, Job], rested: int, from_home: int
    ) -> None:
        await self.act(interaction, lambda play: _do(play, job, rested), home if from_home else gm_table.page)

    @pressed(Action.GM_UNDO)
    async def undo_pressed(self, interaction: Interaction) -> None:
        self.require_access(await self.look(interaction))
        try:
            await self.service.undo(
                await self.service.place_of(interaction),
                Responder.of(interaction),
                confirmed=None,
                anywhere=False,
                finish=lambda cards: put_under_result(cards, gm_table.page(cards.play)),
            )
        except ConfirmUndoError as asked:
            await self.show(interaction, undo_question(asked))

    @pressed(Action.GM_SECRETS)
    async def secrets_pressed(self, interaction: Interaction, page: PageNumber) -> None:
        await self.open(interaction, lambda play: gm_table.secrets(play, page))

    @pressed(Action.GM_REVEAL)
    async def reveal_pressed(self, interaction: Interaction, roll: int) -> None:
        await self.act(interaction, lambda play: free_rolls.reveal(play, roll), gm_table.secrets)

    @pressed(Action.GM_RULE)
    async def rule_pressed(self, interaction: Interaction, name: str) -> None:
        await self.open(interaction, lambda play: gm_table.rule_form(play, name))

    @submitted(Action.GM_RULE)
    async def rule_submitted(self, interaction: Interaction, name: str, answers: Answers) -> None:
        def change(play: Play) -> None:
            tables.configure(play, {name: gm_table.rule_answer(gm_table.rule_named(play, name), answers)})

        await self.act(interaction, change, gm_table.page)
        if table := Responder.of(interaction).table_after_move:
            await rule_needs.tell(self, interaction, {name: table.house.value(all_house_rules()[name])})

    @pressed(Action.GM_PLAYERS)
    async def players_pressed(self, interaction: Interaction, page: PageNumber) -> None:
        await self.open(interaction, lambda play: gm_players.page(play, page))

    @pressed(Action.GM_BENCH)
    async def bench_pressed(self, interaction: Interaction, page: int, benched: int, player: int) -> None:
        move = bench.bench if benched else bench.bring_back
        await self.act(interaction, lambda play: move(play, player), lambda play: gm_players.page(play, page))


def _do(play: Play, job: Job, rested: int) -> None:
    match job:
        case Job.START:
            sessions.start(play, unless_open=True)
        case Job.SHORT_REST | Job.LONG_REST:
            rests.rest(play, job is Job.LONG_REST, offer=rested)
        case Job.STRESS | Job.CALM:
            sessions.set_stress(play, job is Job.STRESS)
        case Job.DEAL:
            killswitch.deal(play, new_phrase)
        case Job.RESUME:
            timers.resume(play)
        case _:
            assert_never(job)
