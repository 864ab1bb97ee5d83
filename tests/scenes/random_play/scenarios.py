"""Short runs of play that bring up each kind of control, from whatever state the table is in."""

from bot.cards.common.actions import Action
from tests.scenes.random_play import cast
from tests.scenes.random_play.cast import EVEN
from tests.scenes.random_play.gear_scenarios import KITTED, drink, equip, rest_a_second_character, suffer


async def arrive(g, place):
    here = g.places[0]
    guest = g.guest
    for character in cast.owned(g, guest):
        await g.do(guest, here, "character delete", character=character.name)
    await g.do(g.gm, here, "table setup")
    await g.do(g.gm, place, "session end")
    await g.tap(g.gm, here, Action.SESSION)
    await g.tap(guest, here, Action.HELP)
    await g.tap(guest, here, Action.READY, "Ready-made")
    await g.tap(guest, here, Action.PREVIEW)
    await g.tap(guest, here, Action.TAKE)
    await g.tap(guest, here, Action.TRY)
    await g.fill(await g.tap(guest, here, Action.EDIT), "STR 2")
    await g.tap(guest, here, Action.MERGE)
    await g.do(guest, here, "character edit", sheet="END 4")
    await g.tap(guest, here, Action.REPLACE)
    whole = await cast.recruit(g, guest, here, stats=EVEN)
    await g.do(guest, here, "character import", file=("sheet.txt", f"Name: {whole}\nCharm 1".encode()))
    await g.tap(guest, here, Action.MERGE_FILE)
    await g.tap(guest, here, Action.OWN, on="The table is set")
    await g.tap(guest, here, Action.BUILD, "Scout")
    await g.fill(await g.tap(guest, here, Action.BUILD, "Done"), cast.name(g, "Own"))
    await g.fill(await g.do(guest, here, "character new", name=cast.name(g, "Own")), "STR banana")
    await g.fill(await g.tap(guest, here, Action.MEND), f"Name: {cast.name(g, 'Own')}\n{EVEN}")
    await g.do(guest, here, "character new", sheet=EVEN)
    await g.fill(await g.tap(guest, here, Action.REVIEW_NAME), cast.name(g, "Own"))


async def review(g, place):
    """Answer the review of a sheet that was not read whole, in each way."""
    guest = g.guest
    odd = f"{EVEN}\nStealth ???"
    await cast.recruit(g, guest, place, stats=odd)
    await g.tap(guest, place, Action.REVIEW_LEAVE)
    await cast.recruit(g, guest, place, stats=odd)
    await g.fill(await g.tap(guest, place, Action.REVIEW_MEND), f"{odd}\nCharm 1")
    await g.tap(guest, place, Action.REVIEW_SAVE)
    await cast.make_room(g, guest, cast.MOST_OWN)
    rows = b"STR,4\nAGI,3\nEND,3\nINT,3\nPER,3\nWIS,3\nPD,2\n"
    await g.do(guest, place, "character import", file=(f"{cast.name(g, 'Own')}.csv", rows))
    await g.tap(guest, place, Action.REVIEW_MEANT)


async def fight(g, place):
    gm = g.gm
    player = g.pick.choice(g.players)
    await cast.end_encounter(g, place)
    await g.do(gm, place, "table settings", stances_until="round_end", initiative_cap=0)
    pet = await cast.recruit(g, player, place, "animal", "STR 2, AGI 1, END 2, CHA 1")
    await cast.recruit(g, player, place, stats=f"{EVEN}, weapon Axe: melee, weapon Bow: ranged")
    foe = await cast.add_npc(g, place, stats="STR 9, AGI 9, END 9, PER 9")
    await g.do(gm, place, "encounter start", kind=g.pick.choice(["combat", "social"]))
    cart = await cast.add_npc(g, place, "vehicle")
    await g.tap(player, place, Action.JOIN)
    await g.tap(player, place, Action.JOIN_AS, pet)
    await g.tap(player, place, Action.JOIN)
    await g.tap(player, place, Action.INITIATIVE, "8")
    await g.tap(gm, place, Action.OVERVIEW)
    await g.tap(gm, place, Action.BENCH)
    await g.tap(gm, place, Action.BRING, foe)
    await g.tap(gm, place, Action.BEGIN)
    await g.fill(await _by_menu(g, gm, place, "More", Action.PROMPT, "Delay"), "the door opens")
    await g.tap(gm, place, Action.END_TURN)
    await g.tap(gm, place, Action.FIRE)
    await _by_menu(g, gm, place, "Check", Action.CHECK)
    await _by_menu(g, player, place, "Defend", Action.DEFEND, foe)
    await g.tap(player, place, Action.DEFEND_ANYWAY)
    await _by_menu(g, player, place, "Defend", Action.DODGE)
    await _by_menu(g, player, place, "Attack", Action.WEAPON)
    await g.tap(player, place, Action.ATTACK, foe)
    await _by_menu(g, player, place, "Move", Action.MOVE, "Away")
    await _by_menu(g, player, place, "More", Action.BOARD, cart)
    await _by_menu(g, player, place, "More", Action.STANCE, "Expose")
    await g.tap(player, place, Action.END_TURN)
    await g.do(player, place, "contest start", what="CHA", against=foe)
    await g.tap(player, place, Action.TUG)


async def parley(g, place):
    await cast.end_encounter(g, place)
    for own in cast.owned(g, g.gm):  # A GM who plays a character is not asked who starts a contest.
        await g.do(g.gm, place, "character delete", character=own.name)
    talker = await cast.recruit(g, g.guest, place)
    await g.do(g.gm, place, "encounter start", kind="social", title="Terms", story="They name a price.")
    await g.do(g.guest, place, "encounter join", character=talker)
    envoy = await cast.add_npc(g, place)
    await g.tap(g.gm, place, Action.CONTEND)
    await g.tap(g.gm, place, Action.CONTEND_AS, talker)
    await g.tap(g.gm, place, Action.CONTEND_WITH, envoy)
    await g.tap(g.gm, place, Action.CONTEND_IN)
    await cast.end_encounter(g, place)


async def chase(g, place):
    await cast.end_encounter(g, place)
    await g.do(g.gm, place, "encounter start")
    await g.do(g.guest, place, "encounter join", character=await cast.recruit(g, g.guest, place))
    runner = await cast.add_npc(g, place)
    slow = await cast.add_npc(g, place)
    await g.do(g.gm, place, "encounter begin")
    await g.do(g.gm, place, "encounter place", character=runner, position=9)
    await g.tap(g.gm, place, Action.REMOVE_FLED)
    await g.do(g.gm, place, "damage", target=slow, amount="99")
    await g.tap(g.gm, place, Action.END)
    await g.tap(g.gm, place, Action.CLEAR_NPCS, "Clear NPCs")
    await g.tap(g.gm, place, Action.CLEAR_NPCS, "Clear them")
    assert not {runner, slow} & {npc.name for npc in cast.owned(g, None)}


async def roll(g, place):
    gm = g.gm
    guest = g.guest
    friend = g.pick.choice(g.players)
    await cast.end_encounter(g, place)
    roller = await cast.recruit(g, guest, place, stats=EVEN)
    rival = await cast.recruit(g, friend, place)
    await g.do(gm, place, "ask", what="STR", difficulty=8, who=roller, secret=True)
    await g.tap(friend, place, Action.ASSIST)
    await g.tap(gm, place, Action.PEEK)
    with g.dice_showing(7):
        await g.tap(guest, place, Action.ROLL)
        if g.scene.ruleset == "d12":
            await g.tap(guest, place, Action.DICE)
            await g.tap(guest, place, Action.OFFERS)
            await g.tap(guest, place, Action.PAUSES, "only if")
            await g.fill(await g.tap(guest, place, Action.BY_HAND), "7>8")
            await g.do(guest, place, "check", what="END", difficulty=8)
            await g.tap(guest, place, Action.SETTLE)
        else:
            await g.do(gm, place, "table settings", stress_limit=40, focus_per_session=20)
            await g.do(guest, place, "check", what="END", difficulty=8, stress=True)
            await g.tap(guest, place, Action.FOCUS)
    await g.tap(gm, place, Action.REVEAL, on=roller)
    await g.do(guest, place, "contest start", what="CHA", against=rival)
    await g.tap(guest, place, Action.CONTEST, on=roller)
    await g.tap(friend, place, Action.WITHDRAW, on=roller)
    await g.do(friend, place, "roll", dice="2d6")
    await g.tap(guest, place, Action.AGAIN)


async def die(g, place):
    guest = g.guest
    phrase = f"goodbye {cast.name(g, 'old')} world"
    await cast.recruit(g, guest, place)
    await g.do(guest, place, "killswitch set", phrase=phrase)
    await cast.recruit(g, guest, place)
    await g.tap(guest, place, Action.REBIND)
    await g.do(guest, g.annex, "killswitch set", phrase="at another table")
    await g.do(guest, None, "killswitch show")
    await g.tap(guest, None, Action.WHICH)
    for ending in (Action.FINISH, Action.CANCEL):
        await g.say(guest, place, f"(({g.table.phrases[guest.id].text}))")
        await g.tap(guest, None, Action.SAY)
        await g.tap(g.gm, place, ending)
        if ending == Action.FINISH:
            await g.tap(guest, place, Action.RENEW)


async def stand(g, place):
    """Act in a Kill Switch scene, from its card."""
    guest = g.guest
    phrase = f"goodbye {cast.name(g, 'old')} world"
    await cast.end_encounter(g, place)
    await _forget(g, guest, place)
    hero = await cast.recruit(g, guest, place, stats=KITTED)
    foe = await cast.add_npc(g, place, stats="STR 9, END 9")
    await g.do(guest, place, "killswitch set", phrase=phrase)
    await g.do(guest, place, "killswitch say", phrase=phrase)
    if g.table.session is None:  # The bot then asks first.
        await g.tap(guest, place, Action.SAY)
    await g.tap(guest, place, Action.SCENE_MENU, "Attack", on=hero)
    await g.tap(guest, place, Action.SCENE_ATTACK, foe)
    await g.fill(await g.tap(g.gm, place, Action.BLOW, "An amount"), "3")
    await g.tap(guest, place, Action.SCENE_MENU, "Ability", on=hero)
    await g.tap(guest, place, Action.SCENE_ABILITY, "Mend")
    await g.fill(await g.tap(guest, place, Action.SCENE_MENU, "In my own", on=hero), "I hold the door.")
    await g.tap(g.gm, place, Action.FINISH, on=hero)


async def muster(g, place):
    gm = g.gm
    horde = cast.name(g, "Mob")
    await g.do(gm, place, "npc add", name=horde, sheet="STR banana", count=30, hidden=g.pick.random() < 0.5)
    await g.fill(await g.tap(gm, place, Action.MEND), "STR 2, END 2")
    await g.do(gm, place, "npc list")
    await g.tap(gm, place, Action.ROSTER)
    await g.do(gm, place, "npc remove", name=horde)
    await g.tap(gm, place, Action.DROP_SHEET)
    elsewhere = g.pick.choice([other for other in g.places if other is not place])
    await g.do(gm, elsewhere, "undo")
    await g.tap(gm, elsewhere, Action.UNDO)
    await g.do(gm, place, "log")
    await g.tap(gm, place, Action.LOG)
    await g.tap(gm, place, Action.DOWNLOAD)


async def prepare(g, place):
    gm = g.gm
    foe = cast.name(g, "Foe")
    await cast.end_encounter(g, place)
    sheets = f"Name: {foe}\n{EVEN}\n\nName: {cast.name(g, 'Pre')} (pregen)\n{EVEN}"
    await g.do(gm, place, "npc import", file=("cast.txt", sheets.encode()))
    await g.tap(gm, place, Action.PREGENS)
    await g.do(gm, place, "character pregens", remove="all")
    await g.do(gm, place, "npc import", file=("cast.txt", f"Name: {foe}\n{EVEN}, Charm 1".encode()))
    await g.tap(gm, place, Action.SAVE_SHEETS, g.pick.choice(["Replace", "Keep both"]))
    await g.do(gm, place, "npc save", name=foe, sheet=f"{EVEN}, Charm 2")
    await g.do(gm, place, "encounter prepare", name="Ambush", npcs=f"{foe} at 2")
    await g.tap(gm, place, Action.PREPARED, "Start")
    await g.do(gm, place, "encounter map")
    await g.tap(gm, place, Action.MAP)


async def swarm(g, place):
    gm = g.gm
    pack = cast.name(g, "Pack")
    await cast.end_encounter(g, place)
    prey = await cast.recruit(g, g.guest, place, stats=f"{EVEN}, Body 90")
    await g.do(gm, place, "encounter start")
    await g.do(g.guest, place, "encounter join", character=prey, initiative=1)
    await g.do(gm, place, "npc add", name=pack, sheet=EVEN, count=4)
    await g.tap(gm, place, Action.GROUP)
    await g.tap(gm, place, Action.BEGIN)
    await g.do(g.guest, place, "attack", target=f"{pack} 1", queue=True)
    await g.tap(g.guest, place, Action.UNQUEUE)
    await _by_menu(g, gm, place, "All attack", Action.MEMBER, f"{pack} 2")
    await g.tap(gm, place, Action.ATTACK, prey)
    await _by_menu(g, gm, place, "All attack", Action.ATTACK_SEVERAL, prey)
    await g.do(gm, place, "npc remove", name=pack)


async def pause(g, place):
    guest = g.guest
    twin = cast.name(g, "Twin")
    await cast.recruit(g, guest, place)
    await g.do(g.manager, g.annex, "table setup")
    await g.do(guest, g.annex, "character new", name=twin, sheet=EVEN)
    await g.do(guest, None, "pause")
    await g.tap(guest, None, Action.PAUSE, g.places[0].name)
    await g.tap(g.gm, g.places[0], Action.RESUME)
    await g.do(guest, g.annex, "character delete", character=twin)


async def lead(g, place):
    gm = g.gm
    await cast.end_encounter(g, place)
    await _forget(g, g.guest, place)
    await cast.recruit(g, g.guest, place)
    await _spend_phrase(g, g.guest, place)  # Then someone has a character and no phrase.
    if g.table.paused:  # Resume would take the place of Deal on a full card.
        await g.do(gm, place, "resume")
    await g.do(gm, place, "session start")
    await g.tap(gm, place, Action.DEAL)
    for label in ("Ask a roll", "", ""):
        await g.tap(gm, place, Action.ASK, label)
    await g.do(gm, place, "encounter start")
    await g.do(g.guest, place, "encounter join")
    lurker = await cast.add_npc(g, place, hidden=True)
    await g.tap(gm, place, Action.OVERVIEW)
    await g.tap(gm, place, Action.UNHIDE, lurker)
    await g.tap(gm, place, Action.OVERVIEW)
    await g.tap(gm, place, Action.BENCH)
    await g.tap(gm, place, Action.ADD_NPC, "Type")
    await g.do(gm, place, "encounter begin")
    ended = await g.do(gm, place, "encounter end")
    if not any(card.having(Action.END_SESSION) for card in ended.cards):  # A full card leaves it to `/gm`.
        await g.do(gm, place, "gm")
        await g.tap(gm, place, Action.GM_TABLE, "Table")
    await g.tap(gm, place, Action.END_SESSION)
    await g.tap(gm, place, Action.END_SESSION, "End it")
    await g.do(gm, place, "session start")


async def dawdle(g, place):
    late = await cast.recruit(g, g.guest, place)
    if g.table.paused:  # Nobody is reminded during a pause.
        await g.do(g.gm, place, "resume")
    await g.do(g.gm, place, "table settings", nudge_hours=1)
    for what in ("STR", "END"):
        await g.do(g.gm, place, "ask", what=what, difficulty=8, who=late)
    await g.restart()
    await g.wait(66)
    await g.tap(g.gm, place, Action.SKIP, on=f"{late}'s Strength")
    await g.tap(g.gm, place, Action.ACT_FOR, on=f"{late}'s Endurance")


async def relink(g, _place):
    """Unlink a channel while a fight and a roll wait in it or in its thread, and link it again."""
    place = g.pick.choice([g.linked, *g.linked.threads])
    await cast.end_encounter(g, place)
    stranded = await cast.recruit(g, g.guest, place)
    await g.do(g.gm, place, "encounter start")
    await g.do(g.guest, place, "encounter join", character=stranded)
    await g.do(g.gm, place, "ask", what="STR", difficulty=8, who=stranded)
    assert place.id in g.table.encounters
    await g.do(g.pick.choice([g.gm, g.manager]), g.linked, "table unlink")
    await g.do(g.gm, g.places[0], "undo")
    assert place.id not in g.table.encounters
    await cast.link(g)


async def move_house(g, place):
    gm = g.gm
    ruleset = g.scene.ruleset
    await cast.add_npc(g, place, hidden=True)
    for each in g.places:
        await cast.end_encounter(g, each)
    for owner in [owner for owner, phrase in g.table.phrases.items() if phrase.said_in]:
        await g.do(gm, place, "killswitch cancel", player=g.people[owner].actor)
    ((_, data),) = (await g.do(gm, place, "table export")).files
    await g.do(gm, place, "table settings", ruleset="d12" if ruleset == "d100" else "d100")
    await g.tap(gm, place, Action.RULESET)
    for answer in (Action.DECLINE, Action.IMPORT):
        await g.do(gm, place, "table import", file=("table.json", data))
        await g.tap(gm, place, answer)
    # An undo must not bring the other ruleset back.
    await _forget(g, g.guest, place)
    await cast.open_fights(g)


async def leave(g, place):
    person = g.pick.choice([g.gm, *g.players])
    await _forget(g, person, g.pick.choice([place, None]))
    if person is g.gm:
        await g.do(g.manager, place, "table gm", player=g.gm.actor)
    else:
        await cast.recruit(g, person, place)


async def start_over(g, place):
    for answer in (Action.DISMISS, Action.DELETE):
        await g.do(g.gm, place, "table delete")
        await g.tap(g.gm, place, answer)
    await cast.set_up(g)


SCENARIOS = (
    arrive,
    fight,
    parley,
    chase,
    roll,
    equip,
    suffer,
    drink,
    rest_a_second_character,
    review,
    die,
    stand,
    muster,
    prepare,
    swarm,
    pause,
    lead,
    dawdle,
    relink,
    move_house,
    leave,
    start_over,
)


async def _by_menu(g, person, place, menu, kind, label=""):
    if menu in ("Check", "Defend"):
        await g.tap(person, place, Action.MENU, "More", on="Round 1")
        await g.tap(person, place, Action.MEMBER, menu)
    else:
        card = g.screen.turn_card(place.id)
        crowded_out = not any(control.offers(menu) for control in card.having(Action.MENU))
        await g.tap(person, place, Action.MENU, "More" if crowded_out else menu, on="Round 1")
        if crowded_out:
            await g.tap(person, place, Action.MENU, menu, on="what else?")
    return await g.tap(person, place, kind, label)


async def _spend_phrase(g, person, place):
    """Have a player die of their Kill Switch, and go on with a character that they already had."""
    phrase = f"goodbye {cast.name(g, 'old')} world"
    await cast.recruit(g, person, place)
    await g.do(person, place, "killswitch set", phrase=phrase)
    await g.say(person, place, f"(({phrase}))")
    await g.tap(person, None, Action.SAY)
    await g.tap(g.gm, place, Action.FINISH)
    (survivor,) = (character for character in cast.owned(g, person) if not character.dead)
    await g.do(person, place, "character use", character=survivor.name)


async def _forget(g, person, place):
    if person is not g.gm and not cast.owned(g, person):
        await cast.recruit(g, person, g.places[0])
    await g.do(person, place, "forget")
    await g.tap(person, place, Action.FORGET)
