"""The Kill Switch's cards."""

from collections.abc import Mapping, Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, danger, lines, notice, primary, question, refusal
from bot.cards.common.choosing import choice
from bot.cards.common.option import Option
from bot.cards.common.text import escape, plain
from bot.cards.killswitch import last_stand
from bot.cards.killswitch.views import PhraseView
from bot.rules.model.names import command, listed, mention
from bot.rules.model.values import ChannelId, UserId, replace

POINTER = Card(
    "That is not a Kill Switch phrase, so nothing happened. Send the phrase and nothing else to say it.\n"
    f"-# {command('killswitch show')} reminds you of yours · {command('status')} · {command('help')}"
)
ASK_PRIVATELY = Card(
    f"Anyone who means to use a Kill Switch now can confirm with {command('killswitch say')}."
)

NO_CHAT = (
    "This bot cannot read chat, as its Message Content intent is off. "
    f"A Kill Switch phrase needs a mention of the bot, a DM, or {command('killswitch say')}."
)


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
        f"-# To say it: {typed}, send it to me alone in a DM, or use {command('killswitch say')}. "
        "Keep it secret.",
    )
    return Card(body, Tone.DOOM)


def which(verb: str, text: str, names: Mapping[ChannelId, str]) -> Card:
    """Ask, in a DM, which table is meant. What was typed is kept on the card for the answer."""
    options = [Option(name, id=table) for table, name in names.items()]
    return replace(choice("At which table?", Action.WHICH(verb), options), kept=text[:400] or None)


def confirm(asked: str, table: ChannelId, channel: ChannelId, phrase: int) -> Card:
    """Ask whether the player meant to say their phrase."""
    return question(asked, danger("Say it", Action.SAY(table, channel, phrase)))


def missed(bearer: str, said_at: float, table: ChannelId, channel: ChannelId, phrase: int) -> Card:
    """Ask about a phrase that was sent while the bot was offline."""
    body = lines(
        f"You sent your Kill Switch phrase <t:{int(said_at)}:R>, and the game has no record of it. "
        "I may have been offline.",
        f"Say it now, in <#{channel}>? **{escape(bearer)}** will succeed, and die.",
    )
    return replace(confirm("", table, channel, phrase), body=body)


def left_behind(bearer: str, active: str, character: int) -> Card:
    """Warn that a phrase is still tied to the player's earlier character, and offer to move it."""
    body = f"💀 Your Kill Switch phrase is still for **{escape(bearer)}**, who would die if you said it."
    return Card(body, Tone.DOOM, [[Button(f"Move it to {active}", Action.REBIND(character))]])


def sent_as_chat(channel: ChannelId) -> Card:
    """Tell a player that a command with a phrase in it went out as an ordinary message."""
    body = lines(
        f"Your message in <#{channel}> went out as chat, not as a command, so everyone there can read it.",
        "Nothing was set or said. Delete the message, and choose another phrase: "
        f"tap {command('killswitch set')}, or pick it from the menu that opens when you type /.",
    )
    return Card(body, Tone.WARNING)


def heard(channel: ChannelId) -> Card:
    """Answer a DM that said the phrase, with a link to the scene."""
    return Card(f"💀 It is said. Your scene is in <#{channel}>.", Tone.DOOM)


def scene(phrase: PhraseView, gm_word: str) -> Card:
    """Draw the moment that a phrase is said. It pings nobody, which keeps the phrase out of notifications."""
    body = lines(
        "## 💀 Kill Switch",
        f"### “{escape(phrase.text)}”",
        f"**{escape(phrase.character or '')}** (<@{phrase.owner}>) will succeed, and will not survive it.",
        "### What do you do?",
        f"-# You can act out of turn. The {gm_word}'s Finish marks the death, and Cancel is for an accident.",
    )
    acts = [Button("Attack", Action.SCENE_MENU(phrase.id, "attack"))]
    if phrase.has_abilities:
        acts.append(Button("Ability", Action.SCENE_MENU(phrase.id, "ability")))
    ends = [danger("Finish", Action.FINISH(phrase.id)), Button("Cancel", Action.CANCEL(phrase.id))]
    return Card(body, Tone.DOOM, [[*acts, last_stand.deed_button(phrase.id)], ends], face=phrase.face)


def call(name: str, gms: Sequence[UserId]) -> Card:
    """Ping the GMs about a scene. This is apart from the scene's card, so that the ping shows no phrase."""
    return Card(f"💀 {escape(name)} has said their Kill Switch.", Tone.DOOM, ping=gms)


def unstored(reason: str, player: UserId) -> Card:
    """Tell a player that their phrase did not count, because the move could not be saved."""
    return Card(
        f"<@{player}>, that did not count as your Kill Switch, so say it again.\n{plain(reason)}",
        Tone.WARNING,
        ping=[player],
    )


def ended(phrase: PhraseView) -> Card:
    """Draw what stays of a scene's card once it is over."""
    return Card(
        f"## 💀 Kill Switch\n### “{escape(phrase.text)}”\n-# {escape(phrase.character or '')}'s scene "
        "is over.",
        Tone.DOOM,
    )


def closed_dms(players: Sequence[UserId]) -> Card:
    """Tell players in the channel that their DMs are closed, and how to see their phrase."""
    called = " ".join(f"<@{player}>" for player in players)
    return Card(
        f"{called}: I could not DM you. See your phrase privately with {command('killswitch show')}.",
        Tone.DOOM,
        ping=players,
    )


def unreached(players: Sequence[UserId]) -> Card:
    """Tell the sender of phrases which players have their DMs closed."""
    told = f"I could not DM {listed(map(mention, players))}, whose DMs seem closed."
    return notice([f"{told} {command('killswitch show')} gives them the phrase."], Tone.WARNING)


def try_again(reason: str, custom_id: str, *, says_phrase: bool, kept: str | None = None) -> Card:
    """Refuse, with a button to try again. Its id and the `kept` text hold all that the retry needs."""
    if says_phrase:
        card = refusal(f"{reason}\nTry again says your phrase: your character succeeds, and dies.")
        button = danger("Try again", custom_id)
    else:
        card = refusal(reason)
        button = primary("Try again", custom_id)
    return replace(card, rows=[[button]], kept=kept)
