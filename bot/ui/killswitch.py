"""The Kill Switch's cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.rules.model.values import ChannelId, UserId
from bot.ui.actions import Action
from bot.ui.card import Button, Card, Tone, choice, danger, lines, primary, question
from bot.ui.text import escape
from bot.views.options import Option
from bot.views.sheets import PhraseView

POINTER = Card(
    "That is not a Kill Switch phrase, so nothing happened. Send the phrase and nothing else to say it.\n"
    "-# `/killswitch show` reminds you of yours · `/status` · `/help`"
)
ASK_PRIVATELY = Card("Anyone who means to use a Kill Switch now can confirm with `/killswitch say`.")


def secret(phrase: PhraseView, table: ChannelId, reader: UserId, reads_chat: bool) -> Card:
    """Draw a phrase for its owner, or for someone it was shared with."""
    quoted = f"### “{escape(phrase.text)}”"
    if reader != phrase.owner:
        return Card(
            lines(f"<@{phrase.owner}>'s Kill Switch in <#{table}>", quoted, "-# It works only from them."),
            Tone.DOOM,
        )
    who = escape(phrase.character) if phrase.character else "your first character"
    typed = "type it in the channel" if reads_chat else "type it in the channel with a mention of me"
    body = lines(
        f"💀 Your Kill Switch in <#{table}>",
        quoted,
        f"Say it, and **{who}** succeeds, and dies.",
        f"-# To say it: {typed}, send it to me alone in a DM, or use `/killswitch say`. Keep it secret.",
    )
    return Card(body, Tone.DOOM)


def which(verb: str, text: str, names: Mapping[ChannelId, str]) -> Card:
    """Ask, in a DM, which table is meant. What was typed is kept on the card for the answer."""
    options = [Option(name, id=table) for table, name in names.items()]
    return replace(choice("At which table?", Action.WHICH(verb), options), kept=text[:400] or None)


def confirm(asked: str, table: ChannelId, channel: ChannelId, phrase: int) -> Card:
    """Ask before a phrase counts, when it may not have been meant."""
    return question(asked, danger("Say it", Action.SAY(table, channel, phrase)))


def left_behind(bearer: str, active: str, character: int) -> Card:
    """Say whom a phrase is still for, and offer to move it to the character now played."""
    body = f"💀 Your Kill Switch phrase is still for **{escape(bearer)}**, who would die if you said it."
    return Card(body, Tone.DOOM, [[Button(f"Move it to {active}", Action.REBIND(character))]])


def after_death(player: UserId, spent: bool) -> list[Button]:
    """Give the buttons that take a player on after a death. A phrase that is not `spent` passes on."""
    buttons = [primary("New character", Action.READY(player)), Button("Make my own", Action.OWN(player))]
    return [*buttons, Button("New phrase", Action.RENEW(player))] if spent else buttons


def heard(channel: ChannelId) -> Card:
    """Answer a DM that said the phrase."""
    return Card(f"💀 It is said. Your scene is in <#{channel}>.", Tone.DOOM)


def scene(phrase: PhraseView, gms: Sequence[UserId], gm_word: str) -> Card:
    """Draw the moment that a phrase is said, and call the GM."""
    called = " ".join(f"<@{gm}>" for gm in gms) or f"Whoever becomes {gm_word} with `/table setup`"
    body = lines(
        "## 💀 Kill Switch",
        f"### “{escape(phrase.text)}”",
        f"**{escape(phrase.character or '')}** (<@{phrase.owner}>) will succeed, and will not survive it.",
        f"-# {called}: play out the scene. Finish marks the death; Cancel spares them after an accident.",
    )
    return Card(
        body,
        Tone.DOOM,
        [[danger("Finish", Action.FINISH(phrase.id)), Button("Cancel", Action.CANCEL(phrase.id))]],
        gms,
    )


def ended(phrase: PhraseView) -> Card:
    """Draw what stays of a scene's card once it is over."""
    return Card(
        f"## 💀 Kill Switch\n### “{escape(phrase.text)}”\n-# {escape(phrase.character or '')}'s scene "
        "is over.",
        Tone.DOOM,
    )


def closed_dms(players: Sequence[UserId]) -> Card:
    """Point players whom a DM did not reach to their phrase."""
    called = " ".join(f"<@{player}>" for player in players)
    return Card(
        f"{called}: I could not DM you. See your phrase privately with `/killswitch show`.",
        Tone.DOOM,
        ping=players,
    )
