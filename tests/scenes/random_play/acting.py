"""A turn's buttons, and commands that name nobody, act for whom the turn card shows."""

import re

from bot.cards.common.actions import Action

BUTTONS = {
    *(Action.MENU, Action.WEAPON, Action.ATTACK, Action.CHECK, Action.MOVE, Action.DEFEND),
    *(Action.DODGE, Action.BOARD, Action.STANCE, Action.TYPED, Action.TUG),
    *(Action.ABILITY, Action.ACTIVATE, Action.RECOVER, Action.ATTACK_SEVERAL),
}
COMMANDS = re.compile(r"attack|check|roll|oppose|contest start|act (?!trigger|fortitude|save).*")
DEEDS = (
    r" (?:attacks|moves|defends|leaves cover|takes cover|is exposed|dodges|waits until|changes initiative)",
    r" (?:activates|boards|gets off|reloads|draws)",
    r": (?:attack whom|check what|move where|defend how|what else|Reload|which ability)",
    r" · [A-Z]",
    r" vs ",
    r"\) · ",
)
OPENINGS = r"^(?:<@\d+> \(|Opposing check · |Contest · )?"


def judge(step, _screen):
    encounter = step.before and step.before.encounters.get(step.channel)
    if not (encounter and encounter.turn) or step.refused:
        return
    characters = step.before.characters
    gm = step.user in step.before.gms
    by_name = {character.name: character for character in characters.values() if not character.hidden}
    on_turn = characters[encounter.turn.character]
    assert step.turn_card.acting or on_turn.hidden, "the turn card points to nobody"
    shown = by_name.get(step.turn_card.acting, on_turn)  # A group is shown by no one member's name.
    on_delay = encounter.combatants[shown.id].fired
    # Whoever dies on their own turn keeps it, and their player goes on with another.
    theirs = (shown.player == step.user and not shown.dead) or (gm and (shown.player is None or on_delay))
    by_command = not step.control and COMMANDS.fullmatch(step.what) and "character" not in step.options
    if not (step.what in BUTTONS if step.control else by_command and theirs):
        return
    # A hidden NPC's Delay is shown to the GM on a card of its own.
    unseen = {
        c.name for key, seat in encounter.combatants.items() if seat.fired and (c := characters[key]).hidden
    }
    actors = _actors(step, {character.name for character in characters.values()})
    group = {c.name for c in characters.values() if shown.group is not None and c.group == shown.group}
    if shown.id in encounter.turn.members:  # A group that is parted on its turn finishes it together.
        group |= {characters[key].name for key in encounter.turn.members}
    allowed = {shown.name} | group | (unseen if gm else set())
    assert not actors or actors & allowed, f"the card showed {shown.name} acting, and {actors} acted"


def _actors(step, names):
    named = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    deed = re.compile(f"{OPENINGS}({named})(?:{'|'.join(DEEDS)})", re.M)
    return {name for card in step.cards if card.reader or not card.was for name in deed.findall(card.text)}
