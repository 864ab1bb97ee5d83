"""The GM's buttons that stand for asking, dealing, adding and revealing NPCs, and ending a session."""

from discord import Interaction

from bot.cards.characters import sheets
from bot.cards.checks.views import skills
from bot.cards.combat import joining
from bot.cards.common.actions import Action, named
from bot.cards.common.option import Option
from bot.cards.table import next_steps as cards
from bot.rules import checks, killswitch
from bot.rules.campaign import clearing, npcs, sessions
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.names import command
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog, pressed
from bot.runtime.moves import new_phrase


class NextSteps(GameCog):
    """Running a first evening with no command."""

    @pressed(Action.DEAL)
    async def deal_pressed(self, interaction: Interaction) -> None:
        """Deal a phrase to each player who has none."""
        await self.play(interaction, killswitch.deal, new_phrase)

    @pressed(Action.ASK)
    async def ask_pressed(self, interaction: Interaction, difficulty: int, skill: str) -> None:
        """Ask which skill, then how hard, and then ask the party. Below 0 is no difficulty yet."""
        if difficulty >= 0:
            outsiders = await self.service.outsiders(interaction)
            await self.play(interaction, checks.ask, skill, difficulty, outsiders=outsiders)
            return
        play = await self.look(interaction)
        play.require_gm("ask for a roll")
        await self.show(
            interaction,
            cards.difficulties(play.ruleset, skill) if skill else cards.skills(skills.askable(play)),
        )

    @pressed(Action.ADD_NPC, keeps=True)
    async def add_npc_pressed(self, interaction: Interaction, encounter: int, key: str) -> None:
        """Add one NPC from a saved sheet, or open the form for a new one."""
        play = await self.look(interaction)
        play.require_gm("add an NPC")
        encounters.current(play, encounter)
        if key:
            await self.play(interaction, npcs.add, named(play.table.saved, key))
        else:
            template = sheets.TEMPLATE.format(2 * play.ruleset.rank_scale)
            await self.show(
                interaction,
                sheets.form(play.ruleset, Action.NPC_SHEET(1, "", 0, "", ""), "A new NPC", template),
            )

    @pressed(Action.UNHIDE)
    async def unhide_pressed(self, interaction: Interaction, encounter: int, whom: str) -> None:
        """Offer the hidden combatants, or reveal those who were picked."""

        def reveal(play: Play) -> None:
            for key in whom.split(","):
                npcs.reveal(play, int(key))

        if whom:
            await self.play(interaction, reveal)
            return
        play = await self.look(interaction)
        play.require_gm("reveal an NPC")
        cast = map(play.find, encounters.current(play, encounter).combatants)
        if not (unseen := [Option(npc.name, id=npc.id) for npc in cast if npc.hidden]):
            raise RuleError(f"Nobody in this encounter is hidden now. {command('npc list')} shows who is.")
        await self.show(interaction, joining.hidden(encounter, unseen))

    @pressed(Action.CLEAR_NPCS)
    async def clear_npcs_pressed(self, interaction: Interaction, encounter: int, survivors: int) -> None:
        """Clear a finished encounter's fallen foes, or its survivors too."""
        await self.play(interaction, clearing.clear_npcs, encounter, bool(survivors))

    @pressed(Action.END_SESSION)
    async def end_session_pressed(self, interaction: Interaction, number: int, sure: int) -> None:
        """End the session, after one question."""
        if sure:
            await self.service.survey(interaction)  # The recap needs to know who reads each archived post.
            await self.play(interaction, sessions.end, number)
        else:
            (await self.look(interaction)).require_gm("end a session")
            await self.show(interaction, cards.end_session(number))
