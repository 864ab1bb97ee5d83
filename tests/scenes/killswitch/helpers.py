"""What the scenes of the Kill Switch share."""

from tests.scenes.harness import PHRASE


async def deal_and_say(t):
    await t.gm("killswitch deal", player=t.vex, phrase=PHRASE)
    return await t.vex.say(PHRASE)
