"""The words on the card of a save, a recovery or first aid."""

from bot.cards.health import views as health
from bot.rules.model.checks import Save
from bot.rules.model.harm import COURSES, RECOVERIES, TURN_SAVES, Stake
from bot.rules.model.results import Aftermath, Result

_TITLES = {
    **{Stake(kind): f"{{who}} · {kind} save" for kind in TURN_SAVES},
    **{Stake(kind): f"{{who}} · Recover from {kind}" for kind in RECOVERIES},
    Stake.AWAKE: "{who} · Save to stay awake",
    Stake.AID: "{who} · First aid for {patient}",
}
_PASSED = {
    Stake.BLEEDING: "{who} loses no Body this turn.",
    Stake.AWAKE: "{who} stays awake, with Secondary Actions only.",
    Stake.STUN: "{who} acts again from their next turn.",
}
_FAILED = {
    Stake.AWAKE: "{who} falls unconscious.",
    **{stake: f"{{who}} is still {COURSES[stake.ends].state}." for stake in Stake if stake.ends},
}


def title(save: Save, who: str, patient: str) -> str:
    """Name the roll."""
    return _TITLES.get(save.stake, f"{{who}} · Dying save for {save.stake}").format(who=who, patient=patient)


def result(save: Save, after: Aftermath, name: str, *, exact: bool) -> list[str]:
    """Say what came of it for whom it was for. Unless `exact`, their health is a word."""
    told = [f"{after.ended} ends on {name}."] if after.ended else []
    if after.hit:
        told += health.result(Result(save.patient or save.seats[0].who, after.hit), name, exact=exact)
    if after.steadied:
        told.append(f"A Critical Success: {name}'s {'Body' if save.patient else save.stake} is stable.")
    elif after.tended:
        told.append(f"{name} loses no more Body this round.")
    elif save.stake in (Stake.BODY, Stake.MIND, Stake.SOUL) and after.passed:
        told.append(f"{name} holds on.")
    if words := (_PASSED if after.passed else _FAILED).get(save.stake):
        told.append(words.format(who=name))
    return (
        ["A critical failure.", *told]
        if after.hit and after.critical and save.stake is not Stake.BLEEDING
        else told
    )
