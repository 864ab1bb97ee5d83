"""The words from which Kill Switch phrases are made, such as “amber heron guards midnight”."""

from collections.abc import Callable, Sequence


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


QUALITIES = _words("""
    amber ancient ashen autumn brave bronze cobalt copper coral crimson crooked crystal distant drifting
    dusty emerald faded fearless frozen gentle gilded glass golden granite hidden hollow humble indigo
    iron ivory jade lonely loyal lunar marble misty nameless nimble painted paper patient polar proud
    quiet restless royal rusty scarlet secret silent silver sleepy solar solemn stormy sunken tangled
    velvet violet wandering weary wild winter woven
""")
BEINGS = _words("""
    anchor badger banner beacon beetle bison candle cedar cobra comet compass condor crane cricket dolphin
    dragon eagle ember falcon ferret firefly fox gecko glacier harp hawk heron jaguar kestrel kettle
    lantern leopard lion lotus magpie mammoth mantis mirror moth oracle orchid osprey otter owl panther
    pelican pilgrim puffin rabbit raven robin salmon sparrow spider swan thistle tiger turtle viper walrus
    whale willow wolf zebra
""")
DEEDS = _words("""
    answers awaits borrows buries calls carries catches chases circles claims crosses crowns defies finds
    follows forgets forgives gathers greets guards guides haunts hears hides holds hunts keeps kindles
    leads mends mourns names outlasts outruns paints recalls rescues salutes scatters seeks shelters
    steals summons tames trusts unlocks wakes weaves
""")
THINGS = _words("""
    ashes bridges canyons castles cinders clouds daybreak daylight deserts dreams dusk echoes empires
    eternity feathers forests fortune frost gardens harvest horizons islands legends lightning meadows
    memory midnight monsoons moonlight mountains nightfall oceans orchards planets rainbows rainfall
    riddles rivers ruins shadows silence smoke snowfall sparks starlight summer sundown sunrise tempests
    thunder tides tomorrow towers twilight valleys volcanoes whispers wildfire wonders yesterday
""")

LISTS = (QUALITIES, BEINGS, DEEDS, THINGS)


def generate(pick: Callable[[Sequence[str]], str]) -> str:
    """Make a phrase of one word from each list."""
    return " ".join(pick(words) for words in LISTS)
