"""Whatever waits on someone has exactly one live card, and what is over has none."""

from collections import Counter

from bot.cards.common.actions import Action
from bot.rules.model.checks import may_roll

BUTTONS = {
    Action.ROLL: "Roll",
    Action.CONTEST: "a contest's Roll",
    Action.DICE: "dice to settle",
    Action.SETTLE: "dice to settle",
    Action.FINISH: "Finish",
}


def judge(step, screen):
    wanted = Counter(_awaited(step.after) if step.after else ())
    shown = Counter(wait for card in screen.live() if not card.reader for wait in _offered(card))
    assert not wanted - shown, f"no live card for (channel, button, id) {list(wanted - shown)}"
    spare = shown - wanted
    cards = [card for card in screen.live() if not card.reader and _offered(card) & spare.keys()]
    assert not spare, f"live twice, or live for what is over: {cards}"
    if step.what == Action.END_TURN and step.changed:
        turn = step.before.encounters[step.channel].turn
        assert turn.id == step.control.number(2), "End turn ended another turn than its own"


def _awaited(table):
    for channel, encounter in table.encounters.items():
        yield (channel, "End turn", encounter.turn.id) if encounter.turn else (channel, "Join", 0)
    for key, check in table.checks.items():
        if check.private or check.over:
            continue
        if check.purpose == "contest":
            yield check.channel, "a contest's Roll", key
        elif any(may_roll(check, seat) for seat in check.seats):
            yield check.channel, "Roll", key
        if any(seat.roll and seat.roll.paused for seat in check.seats):
            yield check.channel, "dice to settle", key
    for phrase in table.phrases.values():
        if phrase.said_in is not None:
            yield phrase.said_in, "Finish", phrase.id


def _offered(card):
    found = {(card.channel, BUTTONS[c.kind], c.number(1)) for c in card.controls if c.kind in BUTTONS}
    if ends := card.having(Action.END_TURN):
        return found | {(card.channel, "End turn", ends[0].number(2))}
    return found | {(card.channel, "Join", 0) for _ in card.having(Action.JOIN)}
