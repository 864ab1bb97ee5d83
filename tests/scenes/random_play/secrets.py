"""No player sees a hidden NPC's name, and nobody sees a phrase that is not theirs to know."""

import re


class Secrets:
    """A secret outlasts its place in the store: a removed NPC or a replaced phrase is still one."""

    def __init__(self):
        self._hidden = set()
        self._revealed = set()
        self._phrases = {}
        self._said = set()

    def judge(self, step, _screen):
        self._learn(step)
        gms = {gm for table in (step.before, step.after) if table for gm in table.gms}
        options = [str(value) for value in step.options.values()]
        typed = "\n".join(_spelled_out(option, step.before, with_hidden=True) for option in options)
        # A player's range takes in no hidden NPC, so to show it in public gives none away.
        echoed = "\n".join(_spelled_out(option, step.before, step.user in gms) for option in options)
        for reader, words in seen(step, echoed):
            for name in () if reader in gms else self._hidden - self._revealed:
                # A guess at a mistyped range, such as Guard 1-3, repeats the numbers that were typed.
                starts_their_range = f"{name}-" in words and any(
                    re.search(r"\d-\d", each) for each in options
                )
                own_guess = reader == step.user and (name in typed or starts_their_range)
                assert own_guess or name not in words or not re.search(rf"\b{name}\b", words), (
                    f"a player sees the hidden {name} in {words!r}"
                )
            for phrase, knowers in self._phrases.items():
                assert phrase in self._said or reader in knowers or phrase not in words.casefold(), (
                    f"the unsaid phrase {phrase!r} is shown in {words!r}"
                )

    def _learn(self, step):
        for character in step.after.characters.values() if step.after else ():
            if character.hidden:
                self._hidden.add(character.name)
            else:  # Once the table has met Guard 2, the name Guard is no secret.
                self._revealed.update((character.name, character.family))
        for owner, phrase in step.after.phrases.items() if step.after else ():
            self._phrases.setdefault(phrase.text.casefold(), set()).update((owner, *phrase.shared_with))
            if phrase.said_in is not None:
                self._said.add(phrase.text.casefold())


def _spelled_out(option, table, with_hidden):
    """Write a range such as `Guard 1-3` as those whom it takes in. A gap in it names nobody."""
    found = re.fullmatch(r"(\w+) (\d+)-(\d+)", option)
    if not (found and table):
        return option
    meant = {f"{found[1]} {number}" for number in range(int(found[2]), int(found[3]) + 1)}
    known = [who.name for who in table.characters.values() if with_hidden or not who.hidden]
    return ", ".join([found[1], *(name for name in known if name in meant)])


def seen(step, typed):
    """Give each text that the step showed, with its one reader, or None for the whole channel."""
    for card in step.cards:
        yield card.reader, card.all_words
    for card, data in step.files:
        yield card.reader, data.decode(errors="ignore")
    if isinstance(step.result, list):
        yield step.user, "\n".join(step.result)
    elif step.form:
        yield step.user, str(step.form)
    elif step.options and not step.is_answer and step.result.response and not step.result.response.ephemeral:
        # Discord shows a command's options with its public reply.
        yield None, typed
