"""Any run of moves keeps the turn order fair, and sets off each tick exactly once."""

from collections import Counter

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.rules.campaign import npcs
from bot.rules.checks import saves
from bot.rules.combat import (
    actions,
    care,
    encounters,
    grouping,
    joining,
    surprise,
    turn_taking,
)
from bot.rules.health import conditions, dying, effects, harm, turn_saves
from bot.rules.model.abilities import Amount
from bot.rules.model.checks import Save
from bot.rules.model.facts.checks import Rolled
from bot.rules.model.facts.lasting import Suffered
from bot.rules.model.harm import ACTIONS, Condition, Stake
from bot.rules.model.log import Past
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.runtime.moves import undo
from tests.rules.game import GM, Game, M

anyone = st.integers(0, 50)


class Initiative(RuleBasedStateMachine):
    """Whoever is in the order and able for a whole round acts exactly once in it; nobody acts twice."""

    def __init__(self):
        super().__init__()
        self.g = self.game().gather().npc(count=2)
        self.round = 0
        self.turn_id = None
        self.acted = Counter()
        self.due_a_turn = set()

    def game(self):
        return Game()

    def has_turn(self, who):
        return self.g.table.able(who)

    def attempt(self, move, *args, **kwargs):
        try:
            self.g.do(GM, move, *args, **kwargs)
        except RuleError:
            return

    def pick(self, index):
        keys = list(self.g.table.characters)
        return keys[index % len(keys)]

    @rule(by=st.sampled_from(["players", "npcs"]))
    def surprise(self, by):
        self.attempt(surprise.roll, by)

    @rule(times=st.integers(1, 3))
    def end_turns(self, times):
        for _ in range(times):
            self.attempt(turn_taking.end_turn if self.g.encounter.round else turn_taking.begin)
            self.fair()

    @rule(who=anyone, initiative=st.integers(5, 12))
    def join(self, who, initiative):
        self.attempt(joining.join, initiative, self.pick(who))

    @rule(initiative=st.integers(5, 12), hidden=st.booleans())
    def reinforce(self, initiative, hidden):
        self.attempt(npcs.add, "Guard", hidden=hidden, initiative=initiative)

    @rule(who=anyone)
    def remove(self, who):
        self.attempt(encounters.remove, self.pick(who))

    @rule(who=anyone, fire=st.booleans())
    def delay(self, who, fire):
        self.attempt(actions.delay, "later", self.pick(who))
        if fire:
            self.attempt(actions.trigger, self.pick(who))

    @rule(who=anyone, to=st.integers(5, 12))
    def change_initiative(self, who, to):
        self.attempt(actions.change_initiative, to, self.pick(who))

    @rule(who=anyone, down=st.booleans())
    def knock_out_or_heal(self, who, down):
        self.attempt(harm.damage if down else harm.heal, self.pick(who), "Body", 99)

    @invariant()
    def fair(self):
        table = self.g.table
        encounter = self.g.encounter
        able = {key for key in encounter.combatants if self.has_turn(table.characters[key])}
        self.due_a_turn &= able
        if encounter.round != self.round:
            assert self.due_a_turn <= set(self.acted), "someone was skipped"
            surprised = encounter.surprised if encounter.round == 1 else None
            self.round = encounter.round
            self.acted = Counter()
            self.due_a_turn = {key for key in able if table.characters[key].side != surprised}
        if encounter.turn and encounter.turn.id != self.turn_id:
            self.turn_id = encounter.turn.id
            for key in encounter.turn.members:
                self.acted[key] += 1
                assert self.acted[key] == 1, "someone acted twice"
                assert key in able or encounter.turn.ticks
                assert not (self.round == 1 and table.characters[key].side == encounter.surprised)
        assert encounter.turn or not able or not encounter.round, "the encounter is stuck"


TestInitiative = Initiative.TestCase
TestInitiative.settings = settings(max_examples=60, stateful_step_count=40)


class Groups(Initiative):
    """The same while NPCs are grouped, parted, revealed and deleted, and act as one."""

    def __init__(self):
        super().__init__()
        self.g.npc(count=3, together=True).do(GM, turn_taking.begin)

    def guard(self, index):
        keys = [key for key, who in self.g.table.characters.items() if who.npc] or [0]
        return keys[index % len(keys)]

    @rule(hidden=st.booleans(), initiative=st.integers(5, 12))
    def reinforce_together(self, hidden, initiative):
        self.attempt(npcs.add, "Guard", count=2, together=True, hidden=hidden, initiative=initiative)

    @rule(some=st.lists(anyone, min_size=1, max_size=4), together=st.booleans())
    def regroup(self, some, together):
        self.attempt(grouping.group, [self.guard(index) for index in some], together)

    @rule(who=anyone, initiative=st.integers(1, 12))
    def leave_and_return(self, who, initiative):
        self.attempt(encounters.remove, self.guard(who))
        self.fair()
        self.attempt(joining.join, initiative, self.guard(who))

    @rule(who=anyone, initiative=st.integers(1, 12))
    def choose_again(self, who, initiative):
        self.attempt(joining.join, initiative, self.guard(who))

    @rule(who=anyone, move=st.sampled_from([npcs.reveal, npcs.remove]))
    def reveal_or_delete(self, who, move):
        if guard := self.g.table.characters.get(self.guard(who)):
            self.attempt(move, guard.name)

    @invariant()
    def a_group_has_one_place_and_shows_its_turn(self):
        everyone = self.g.table.characters
        encounter = self.g.encounter
        places = {
            (everyone[key].group or key, c.slot, c.initiative) for key, c in encounter.combatants.items()
        }
        assert len(places) == len({place[0] for place in places}) == len({place[1] for place in places})
        if turn := encounter.turn:
            assert set(turn.members) <= encounter.combatants.keys()
            assert everyone[turn.character].hidden == all(everyone[key].hidden for key in turn.members)


TestGroups = Groups.TestCase
TestGroups.settings = settings(max_examples=40, stateful_step_count=40)


class Harm(Initiative):
    """The same with conditions and dying, against a ledger of what each turn must set off."""

    def game(self):
        self.ledger = Counter()
        return Game(dying=True, vex="STR 30, AGI 4, END 9, PER 4, CHA 3, WLL 5, WIS 4")

    def has_turn(self, who):
        return turn_saves.has_turn(self.g.table, who, self.g.encounter.combatants[who.id])

    def attempt(self, move, *args, actor=GM, **kwargs):
        before = self.g.table
        try:
            self.g.do(actor, move, *args, **kwargs)
        except RuleError:
            return
        self.audit(before, ended=move is turn_taking.end_turn)
        if self.g.outcome.snapshot:
            assert (
                undo(self.g.play(GM), Past(self.g.outcome.entry, self.g.outcome.snapshot)).table.encounters
                == before.encounters
            )
        self.g.table = msgspec.json.decode(msgspec.json.encode(self.g.table), type=Table)

    def audit(self, before, *, ended):
        """Book each tick to its turn. What a turn sets off by itself is missed only by someone who falls."""
        old, new = (table.encounters[self.g.channel].turn for table in (before, self.g.table))
        began = new and (old is None or new.id != old.id)
        ticks = [(fact.who.id, fact.cause) for fact in self.g.reported(Suffered)]
        rolled = (fact.check for fact in self.g.reported(Rolled) if isinstance(fact.check, Save))
        ticks += [(save.seats[0].who.character, save.stake) for save in rolled if save.stake not in ACTIONS]
        for key, cause in ticks:
            starts = cause == "Acid" or (cause != "Burning" and self.g.table.characters[key].npc)
            turn = new if starts and began else old
            assert turn.character == key, f"{cause} ticked outside its bearer's turn"
            self.ledger[turn.id, cause] += 1
            assert self.ledger[turn.id, cause] == 1, f"{cause} ticked twice"
        if ended and not self.g.table.characters[old.character].down:
            for cause in self.due:
                lifted = cause != "Acid" and cause in self.lifted
                assert lifted or self.ledger[old.id, cause] == 1, f"{cause} was missed"
        if began:
            who = before.characters.get(new.character) or self.g.table.characters[new.character]
            standing = not self.g.table.characters[who.id].down and not who.down
            self.due = [e.name for e in who.effects if standing and e.name != "Panic"]
            self.lifted = set()
            if ended and old.character == who.id:
                self.due = [cause for cause in self.due if cause != "Stun"]
        elif new:
            self.lifted |= set(self.due) - {e.name for e in self.g.table.characters[new.character].effects}
            self.lifted |= set(self.due) if self.g.table.characters[new.character].down else set()

    @rule(who=anyone, kind=st.sampled_from(Condition))
    def afflict(self, who, kind):
        self.attempt(conditions.add, self.pick(who), kind)

    @rule(who=anyone)
    def corrode(self, who):
        self.attempt(effects.add, self.pick(who), "Acid", None, {}, None, Amount(plus=1))

    @rule(who=anyone, track=st.sampled_from(["Body", "Mind"]), below=st.integers(0, 2))
    def bring_low(self, who, track, below):
        self.attempt(
            harm.damage,
            self.pick(who),
            track,
            max(0, self.g.table.characters[self.pick(who)].track(track)) + below,
        )

    @rule(stake=st.none() | st.sampled_from(Stake), who=anyone)
    def save_or_tend(self, stake, who):
        if turn := self.g.encounter.turn:
            self.attempt(saves.roll, turn.character, stake)
            self.attempt(care.recover, None, turn.character) if stake else self.attempt(
                care.aid, self.pick(who), turn.character
            )

    @rule(dies=st.booleans())
    def answer(self, dies):
        self.attempt(dying.answer, "Mara", dies, actor=M)

    @invariant()
    def nobody_dies_unasked_or_goes_past_the_door(self):
        vex = self.g["Vex"]
        assert not vex.dead
        assert all(vex.track(track) >= vex.death_at(track) for track in vex.wounds)
        assert (vex.dying is not None) == vex.down
        assert not (self.g.encounter.turn and self.g.encounter.turn.fresh)


TestHarm = Harm.TestCase
TestHarm.settings = settings(max_examples=60, stateful_step_count=50)
