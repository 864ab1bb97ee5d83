"""The first page of `/gm`: a fight's controls in a fight, and the next step before one."""

from collections.abc import Sequence

from bot.cards.combat import turn_card, turn_controls
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, ButtonStyle, Card, Select, back, danger, lines, packed, primary
from bot.cards.common.option import Option
from bot.cards.common.text import escape
from bot.cards.panels import gm_ask
from bot.cards.panels.gm_table import Job
from bot.cards.panels.views import gm_home as views
from bot.cards.story import chronicle, clocks
from bot.rules.engine.play import Play
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import counted
from bot.rules.model.values import replace

START = primary("Start a session", Job.START.id(home=True))
RESUME = primary("Resume play", Job.RESUME.id(home=True))
ASK = Button("Ask", Action.GM_ASK())
STORY = (Button("Journal", Action.JOURNAL(0)), Button("Clocks", Action.CLOCKS()), chronicle.button())
SPEAK = Button("Speak", Action.VOICE(0))


def home(play: Play, page: int = 0) -> Card:
    """Draw the panel for a GM. In a fight, `page` is that of its list of combatants."""
    encounter = play.table.encounters.get(play.channel)
    card = in_fight(play, encounter, page) if encounter else _between_fights(play)
    return _with_scene(play, card)


def _with_scene(play: Play, card: Card) -> Card:
    """Add the ending of a Kill Switch scene that is open in this channel. Several are ended one at a time."""
    phrase = next((each for each in play.table.phrases.values() if each.said_in == play.channel), None)
    if phrase is None:
        return card
    name = escape(play.table.characters[phrase.character or 0].name)
    told = f"💀 {name}'s Kill Switch scene is open. Finish marks the death."
    endings = [
        danger("Finish", Action.FINISH(phrase.id)),
        Button("Cancel the scene", Action.CANCEL(phrase.id)),
    ]
    return replace(card, body=lines(card.body, told), rows=[endings, *card.rows])


def in_fight(play: Play, encounter: Encounter, page: int) -> Card:
    view = turn_view.view(play.table, encounter, play.viewer, by_group=True)
    cast = (play.table.characters[key] for key in encounter.combatants)
    hidden = [Option(who.name, id=who.id) for who in cast if who.hidden]
    listing = turn_card.overview(view, page, gm=True, hidden=hidden)
    *paging, controls = listing.rows
    assert not isinstance(controls, Select)
    step = []
    if play.table.paused:
        step = [RESUME]
    elif not view.round:
        step = [primary("Begin", Action.BEGIN(view.id))]
    elif view.turn and view.decided:
        step = [turn_controls.end_turn(view)]
    elif view.turn:
        is_gms = view.player is None or view.away
        menus = turn_controls.menus(view) if is_gms else []
        action = [button for button in menus if button.style is ButtonStyle.PRIMARY]
        step = [*action, turn_controls.end_turn(view, likeliest=is_gms and not action)]
    rows = [*paging, *packed([*step, *controls]), *_pages(play, asks_next=False)]
    advice = f"🏁 {view.advice} You may want to end the encounter." if view.advice else None
    return replace(listing, body=lines(listing.body, advice, *clocks.summary(play)), rows=rows)


def _between_fights(play: Play) -> Card:
    view = views.view(play)
    title = f"Session {view.session}" if view.session else "No session is open"
    stress = " · under stress" if view.stress else ""
    advice, step = _next_step(view)
    party = [f"**{escape(name)}** · {escape(state)}" for name, state in view.party]
    party += [f"**{escape(name)}** · not in the party · {escape(state)}" for name, state in view.others]
    more = f"… and {view.unlisted} more, under Players." if view.unlisted else None
    body = lines(f"### {title}{stress}", *party, more, *clocks.summary(play), advice and f"-# {advice}")
    return Card(body, rows=[step, *_pages(play, asks_next=not step and bool(view.party))])


def _next_step(view: views.HomeView) -> tuple[str, list[Button]]:
    """Give a sentence on what comes next, and its button if it has one of its own."""
    if view.paused:
        return "Someone has paused play. Resume when everyone is ready.", [RESUME]
    if not view.party:
        return "Nobody is in the party yet. Players take a character from the welcome card.", []
    if not view.session:
        return "A session is an evening of play, and ends with a recap.", [START]
    if view.awaited:
        return f"Waiting for {counted(view.awaited, 'roll')}.", []
    return "", []


def _pages(play: Play, *, asks_next: bool) -> list[Sequence[Button] | Select]:
    """Give the buttons of the other pages. A fight needs the room, so there the story's share one."""
    is_in_fight = play.channel in play.table.encounters
    return [
        [
            primary(ASK.label, ASK.id) if asks_next else ASK,
            Button("Hurt or heal", Action.GM_HURT()),
            Button("Effect", Action.GM_EFFECT()),
        ],
        [
            Button("Give", Action.GM_GIVE()),
            Button("NPCs", Action.GM_NPCS()),
            Button("Fight", Action.GM_FIGHT()),
        ],
        [
            Button("Table", Action.GM_TABLE()),
            Button("Players", Action.GM_PLAYERS()),
            Button("Story", Action.GM_STORY()) if is_in_fight else SPEAK,
        ],
        () if is_in_fight else STORY,
        *gm_ask.other_skills(play),
    ]


def story(play: Play) -> Card:
    return Card(lines("### The story", *clocks.summary(play)), rows=[STORY, [SPEAK, back(Action.GM)]])
