"""What a table's header says about the cells of its rows."""

from collections.abc import Sequence

from bot.formats.sheets import shapes
from bot.formats.sheets.kinds import GEAR, GEAR_WORDS
from bot.formats.sheets.shapes import ASIDE_COLUMNS, BLANKS, VALUE_WORDS, has_digit
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import fold
from bot.rules.model.stats import SKILLS, STATS

_STAT_COLUMNS = ("stat", "attribute")
_TOTALS = ("total", "pool", "dice pool")
_NO_COUNTS = ("weight", "price")  # A number there would be taken for an item's count.
_KEYWORDS = ("hit", "ammo", "critical")  # A cell there needs its column's word before it.


def wanted(header: Sequence[str], row: Sequence[str], *, details: bool) -> tuple[list[str], list[str]]:
    """Give a row's cells, name first, and the columns left out. With `details`, mere words are kept."""
    roles = [fold(name) for name in header]
    cells, left_out = [*row, *[""] * (len(roles) - len(row))], []
    if "current" in roles and (top := next((r for r in ("max", "maximum") if r in roles), None)):
        now, most = roles.index("current"), roles.index(top)
        if cells[now] and cells[most]:
            cells[now], cells[most] = f"{cells[now]}/{cells[most]}", ""
    for at, role in enumerate(roles):
        total = role in _TOTALS and not VALUE_WORDS.isdisjoint(roles)
        margin = at == 0 and (role == "type" or (not role and cells[0].isdigit()))
        extra = role in _NO_COUNTS if details else at > 1 and role and is_unknown_text(role, cells[at])
        if (
            cells[at]
            and (role in ASIDE_COLUMNS or total or margin or extra)
            and fold(cells[at]) not in GEAR_WORDS
        ):
            left_out.append(header[at] or "row numbers")
            cells[at] = ""
        elif details and role in _KEYWORDS and cells[at] not in BLANKS and role[:4] not in fold(cells[at]):
            cells[at] = f"{role} {cells[at]}"
    return _in_order(roles, cells), left_out


def is_unknown_text(column: str, value: str) -> bool:
    """Tell whether a column that means nothing on a sheet holds mere words."""
    meant = known(column) or GEAR.match(column) or fold(column) in (*shapes.HEADER_WORDS, "kind")
    return not meant and not has_digit(value) and not known(value)


def _in_order(roles: list[str], cells: list[str]) -> list[str]:
    """Put the name before its value, and the stat or skill that goes with it after."""
    values = [at for at, role in enumerate(roles) if role in VALUE_WORDS]
    if not values or any(cells[at] for at in values[1:]):  # With two, tables stand side by side.
        return cells
    value = values[0]
    places = [at for at, cell in enumerate(cells) if cell and at != value]
    if "skill" in roles and roles.index("skill") in places and roles[places[0]] in _STAT_COLUMNS:
        places.sort(key=lambda at: at != roles.index("skill"))
    if not places:
        return cells
    name, *others = (cells[at] for at in places)
    if not cells[value]:  # A form lists every skill with its stat, be there a rank or not.
        return [name] if not has_digit(name) and all(known(cell) in STATS for cell in others) else cells
    early = [cells[at] for at in places[1:] if at < value]
    if any(known(cell) not in (*STATS, *SKILLS) or "(" in cell for cell in early):
        return cells
    usual = SKILLS.get(known(name) or "", ("",))[0]
    return [name, cells[value], *(cell for cell in others if cell not in early or known(cell) != usual)]
