"""Taking one step as a user, and having every judge look at it."""

import logging
import random
from collections import defaultdict, deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from bot.cards.common.actions import Action
from bot.rules.model.values import replace
from tests.scenes.harness import pings
from tests.scenes.random_play import acting, expired, waiting
from tests.scenes.random_play.screen import Control, Screen
from tests.scenes.random_play.secrets import Secrets
from tests.scenes.random_play.tracks import Ledger

SHOWN_STEPS = 12


@dataclass
class Step:
    """`what` is a command's name or an Action. `turn_card` is the channel's turn card as the step began.

    An answer runs a command or a press again, so it has the `what`, `options` and `control` of that.
    """

    story: str
    what: str = ""
    user: int | None = None
    channel: int | None = None
    options: dict = field(default_factory=dict)
    control: object = None
    is_answer: bool = False
    turn_card: object = None
    before: object = None
    after: object = None
    result: object = None
    cards: list = field(default_factory=list)
    files: list = field(default_factory=list)

    @property
    def changed(self):
        """Even with a refusal, a GM hears of what happened out of sight, which then waits no longer."""
        before = self.before
        return self.after not in (before, before and replace(before, lapses=()))

    @property
    def refused(self):
        return not self.changed and any(card.refuses for card in self.cards)

    @property
    def question(self):
        """The card on which the bot asks its caller before it goes on, if it does."""
        return next((card for card in self.cards if card.having(Action.ANSWER)), None)

    @property
    def form(self):
        return getattr(self.result, "modal", None)


class Game:
    def __init__(self, scene, seed, caplog, judged=True):
        self.scene = scene
        self.pick = random.Random(seed)
        self._caplog = caplog
        self.gm = scene.gm
        self.players = [scene.vex, scene.mara, scene.tam]
        self.guest = scene.person("guest")
        self.manager = scene.manager()
        self.people = {p.id: p for p in (self.gm, *self.players, self.guest, self.manager)}
        self.screen = Screen(scene.env, self.people.values())
        self.table = None
        self.places = [scene.channel]
        self.annex = scene.guild.create_text_channel("annex")
        self.linked = scene.guild.create_text_channel("dice")
        self.pressed = set()
        self.taken = 0
        self.names = 0
        # Each game favours some commands, and so piles up states that an even mix seldom reaches.
        self.taste = defaultdict(lambda: self.pick.choice([1, 1, 2, 8]))
        self._steps = deque(maxlen=SHOWN_STEPS)
        self._askers = {}  # For each question's message, the step that it is about.
        judges = (
            waiting.judge,
            acting.judge,
            Ledger().judge,
            Secrets().judge,
            partial(expired.judge, self.annex.id),
        )
        self._judges = judges if judged else ()
        scene.dice.__init__(seed)

    @property
    def router(self):
        return next(iter(self.scene.env.bot.cogs.values())).service.router

    async def do(self, person, place, command, /, **options):
        """Send a command, and agree to whatever the bot asks about it."""
        return await self.agree(await self.send(person, place, command, **options))

    async def agree(self, step):
        """Answer each question with its first button. Give the last step."""
        while card := step.question:
            step = await self.press(self.people[step.user], card, card.having(Action.ANSWER)[0])
        return step

    async def send(self, person, place, command, /, **options):
        self.scene.take_time(command)
        typed = "".join(f" {key}:{getattr(value, 'name', value)!s:.80}" for key, value in options.items())
        where = [] if place is None else [place]
        actor = person.dm.actor if place is None else person.actor
        action = actor.slash(*where, command, **options)
        return await self._take(person, place, f"/{command}{typed}", action, what=command, options=options)

    async def suggest(self, person, place, command, option):
        action = person.at(place).suggest(command, option)
        return await self._take(person, place, f"starts to type /{command} {option}:", action)

    async def say(self, person, place, words):
        action = person.dm.actor.send_dm(words) if place is None else person.actor.send(place, words)
        return await self._take(person, place, f"says {words!r}", action)

    async def press(self, person, card, control, label=""):
        place = next((p for p in (*self.places, self.annex) if p.id == card.channel), None)
        actor = person.dm.actor if place is None else person.actor
        if control.options:
            name, value = self.pick.choice([option for option in control.options if label in option[0]])
            action = actor.select(card.message, [value], custom_id=control.id)
        else:
            name = control.label
            action = actor.click(card.message, custom_id=control.id)
        story = f"taps [{name}] ({control.kind}) on {card.text.partition(chr(10))[0][:60]!r}"
        if control.kind != Action.ANSWER:
            return await self._take(person, place, story, action, what=control.kind, control=control)
        asker = self._askers[card.message.id]
        self.scene.take_time(asker.what)
        repeated = {"what": asker.what, "options": asker.options, "control": asker.control}
        return await self._take(person, place, story, action, is_answer=True, **repeated)

    async def tap(self, person, place, kind, label="", on=""):
        """Press the newest control of a kind, and agree if asked. It must be there, and not be refused."""
        for card in reversed(self.screen.live((place or person.dm.channel).id)):
            controls = [control for control in card.having(kind) if control.offers(label)]
            if controls and card.reader in (None, person.id) and on in card.text:
                step = await self.agree(await self.press(person, card, controls[0], label))
                assert not step.refused, f"{kind} was refused"
                return step
        raise AssertionError(f"no {kind} {label!r} is on offer")

    async def fill(self, opened, typed):
        """Send a form that has one box."""
        box = opened.form["components"][0]["component"]["custom_id"]
        return await self.submit(opened, {box: typed})

    async def submit(self, opened, answers):
        """Send a form, with its answers by the ids of its fields."""
        person = self.people[opened.user]
        control = Control(opened.form["custom_id"], "")
        place = next((p for p in self.places if p.id == opened.channel), None)
        actor = person.dm.actor if place is None else person.actor
        action = actor.submit_modal(opened.result, answers)
        story = f"submits {list(answers.values())} ({control.kind})"
        return await self._take(person, place, story, action, what=control.kind, control=control)

    async def restart(self):
        await self._judged(Step("the bot restarts"), self.scene.restart())

    async def wait(self, minutes):
        await self._judged(Step(f"{minutes} minutes pass"), self.scene.env.advance_time(minutes * 60))

    @contextmanager
    def dice_showing(self, face):
        """Fix the next dice. Only a 1 suits every die."""
        self.scene.dice.queue = [face] * 200
        yield
        self.scene.dice.queue = []

    def story(self):
        lines = [f"The last steps of {self.taken}:"]
        for number, step in enumerate(self._steps, self.taken - len(self._steps) + 1):
            lines += [f"{number}. {step.story}", *(f"      {card}" for card in step.cards)]
        return "\n".join(lines)

    async def _take(self, person, place, did, action, **known):
        channel = (place or person.dm.channel).id
        story = f"{person.actor.name} in {f'#{place.name}' if place else 'a DM'} {did}"
        step = Step(story, user=person.id, channel=channel, turn_card=self.screen.turn_card(channel), **known)
        await self._judged(step, action)
        if step.question:
            assert not step.changed, "a move went ahead before its question was answered"
            assert step.question.reader == person.id, "a question was not private"
            self._askers[step.question.message.id] = step
        elif not step.refused:
            if step.control:
                self.pressed.add(step.control.kind)
            if step.is_answer:
                self.pressed.add(Action.ANSWER)
        return step

    async def _judged(self, step, action):
        env = self.scene.env
        self._steps.append(step)
        self.taken += 1
        requests = len(env.http_requests)
        logged = len(self._caplog.records)
        step.before = self.table
        step.result = await action
        step.after = self.table = await self.scene.stored()
        step.cards = self.screen.refresh()
        for card in step.cards:
            step.files += [(card, await file.read()) for file in card.message.attachments]
        errors = [r for r in self._caplog.records[logged:] if r.levelno >= logging.ERROR]
        assert not errors, logging.Formatter().format(errors[0])
        assert getattr(step.result, "acknowledged", True), "the interaction was not answered"
        pings(env.http_requests[requests:])
        for judge in self._judges:
            judge(step, self.screen)
        return step
