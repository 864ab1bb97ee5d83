"""A GM and three players who play at random, and wait for no answer."""

import asyncio
import itertools
from contextlib import asynccontextmanager, suppress

from bot.store import loading
from tests.process.table import NAMES, SHEET, begin_fight, sit_down


class Party:
    """Each roll has its own difficulty or label, by which it is found in the log and in the channel."""

    def __init__(self, discord, chance):
        self.discord = discord
        self.chance = chance
        self.gm, *self.players = discord.seats(1 + len(NAMES))
        self.channel = self.gm.channel
        self.seats = {seat.user: seat for seat in self.players}
        self._numbers = itertools.count(100)

    async def begin(self):
        """Sit down, deal the phrases and begin round 1."""
        await sit_down(self.discord, self.gm, *self.players)
        await self.discord.slash(self.gm, "killswitch deal")
        await begin_fight(self.discord, self.gm, *self.players)

    async def table(self, store):
        """Read the table from the file, past the store's cache, which does not hear the bot's writes."""
        return (await loading.load(store.database, self.channel)).table

    def cards(self, prefix):
        """List the messages in the channel that have a button whose id starts so."""
        showing = self.discord.channels.showing(self.channel)
        return [card for card in showing if any(key.startswith(prefix) for key in card.buttons.values())]

    async def play(self, store):
        """Make one or two moves a second, until cancelled."""
        while True:
            await asyncio.sleep(self.chance.uniform(0.1, 0.9))
            table = await self.table(store)
            moves = [*self._fighting(table), *self._rolling(table), *self._dying(table)]
            weights, moves = zip(*moves, strict=True)
            await self.chance.choices(moves, weights)[0]()

    def _typing(self, seat, command, /, **options):
        return lambda: self.discord.start(seat, command, **options)

    def _pressing(self, weight, seat, prefix, label):
        for card in self.cards(prefix)[-1:]:
            yield weight, lambda card=card: self.discord.press(seat, card, label)

    def _fighting(self, table):
        fight = table.encounters.get(self.channel)
        if fight is None:
            yield 8, self._typing(self.gm, "encounter start")
            return
        for character in table.characters.values():
            if not character.dead and character.id not in fight.combatants:
                yield 3, self._typing(self.seats[character.player], "encounter join")
        if fight.turn:
            player = self.seats[table.characters[fight.turn.character].player]
            yield from self._pressing(8, player, "end_turn:", "End turn")
            yield 1, self._typing(self.gm, "encounter next")
        if fight.round:
            yield 0.5, self._typing(self.gm, "encounter end")
        elif fight.combatants:
            yield from self._pressing(8, self.gm, "begin:", "Begin")

    def _rolling(self, table):
        number = next(self._numbers)
        living = [self.seats[user] for user in table.players()]
        asks = [check for check in table.checks.values() if check.purpose == "ask" and not check.over]
        yield 1, self._typing(self.chance.choice(self.players), "roll", dice=f"3d6 throw{number}")
        if living:
            yield 2, self._typing(self.chance.choice(living), "check", what="athletics", difficulty=number)
        if living and len(asks) < 2:
            yield 2, self._typing(self.gm, "ask", what="athletics", difficulty=number)
        for ask in asks:
            waiting = self.chance.choice([seat.who.player for seat in ask.seats if not seat.done])
            yield from self._pressing(3, self.seats[waiting], f"roll:{ask.id}:", "Roll")

    def _dying(self, table):
        for seat in self.players:
            phrase = table.phrases.get(seat.user)
            if seat.user not in table.players():
                yield 4, self._typing(seat, "character new", name=f"Heir {next(self._numbers)}", sheet=SHEET)
            elif phrase is None:
                yield 1.5, self._typing(self.gm, "killswitch deal")
            elif phrase.said_in is None:
                where = self.chance.choice((seat, seat.dm))
                yield 0.7, lambda where=where, text=phrase.text: self.discord.say(where, text)
            else:
                label = self.chance.choice(("Finish", "Finish", "Cancel"))
                yield from self._pressing(2, self.gm, f"finish:{phrase.id}", label)


@asynccontextmanager
async def playing(store, parties):
    """Have the parties play until the block ends."""
    tasks = [asyncio.create_task(party.play(store)) for party in parties]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task
