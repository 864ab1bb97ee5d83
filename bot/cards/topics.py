"""The list of topics. Nothing else outside a topic's own package names its cards."""

from bot.cards.characters import topic as characters
from bot.cards.checks import topic as checks
from bot.cards.combat import topic as combat
from bot.cards.common.registry import Registry
from bot.cards.health import topic as health
from bot.cards.killswitch import topic as killswitch
from bot.cards.panels import topic as panels
from bot.cards.story import topic as story
from bot.cards.table import topic as table

REGISTRY = Registry()

# Live cards are drawn in this order, so a new turn card is posted below the rolls that led to it.
for _topic in (checks, killswitch, combat, health, characters, table, story, panels):
    _topic.register(REGISTRY)
