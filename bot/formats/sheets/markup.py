"""Taking the markup off a line: Markdown, a forum's tags, bullets, emoji, bars and struck-out text.

Nothing inside quotation marks is touched, so that an exported name or text reads back as it was.
"""

import re
from typing import NamedTuple

from bot.formats.sheets.tokens import mask, normal, plain, split, substitute, tokenize
from bot.formats.sheets.vocabulary import known_or_borrowed
from bot.rules.model.stats import TRACKS

_TAG_NAMES = (
    "b|i|u|s|strong|em|del|strike|color|colour|size|font|center|left|right|indent|quote|spoiler|code|list|url|"
    r"img|table|tr|td|th|ul|ol|li|h[1-6]|hr|br|p|div|span|\*"
)
# `[b]`, `[/color]`, `[size=4]` or `<br/>`.
_TAG = rf"[\[<](?P<closes>/)?(?P<tag>{_TAG_NAMES})(?:[= ][^\]>\[<]{{0,200}}|/)?[\]>]"
_AS_MARKDOWN = dict.fromkeys(("b", "u", "strong"), "**") | dict.fromkeys(("s", "del", "strike"), "~~")
# `~~this~~`, or letters that each carry a combining stroke.
_STRUCK = r"~~(?P<struck>[^~]+)~~|(?P<stroked>(?:.\u0336)+)"
# Discord's `<:axe:123>` and `:axe:`, and Unicode's symbols.
_EMOJI = (
    r"<a?:\w{2,32}:\d+>|(?<![\w:]):[a-z][a-z0-9_]{1,31}:(?![\w:])"
    "|[\u2300-\u23ff\u2500-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]*|[\ufe0f\u20e3]"
)
# In the notation, an emoji is a part of the name that it stands in.
_NAMES_A_THING = re.compile(
    r"Name: [^:]*$|(?:weapon|talent|augmentation|gift|burden|item|counter|ability|stat|roll|note) "
)
# `>`, `-`, `1.`, `[x]` or a symbol. The dash of `- 2` alone may be a minus, so it is none.
_BULLET = re.compile(
    r"(?:(?:>|[-*+](?= +(?:\D|\d+(?:,\d{3})*\.? ?[^\W\d]))|-(?=[^\W\d])"
    r"|(?:\d{1,2}[.)]|#\d{1,2})(?= +\D)|\[[ xX]?\]"
    r"|[•◦▪▫■□‣●○·⁃▸►➤→❯›»├└─☐☑☒✓✔✅\ue000-\uf8ff]\ufe0f?) *)+"
)
# `[21:04] <Bot>`, in a chat's log.
_CHAT_PREFIX = re.compile(r"^\[\d\d?:\d\d(?::\d\d)?\] <[^<>]{1,32}> *")
# The arrow of `Strength ➤ 2`.
_ARROW = r"(?<=[^\W\d]|[)*]) *(?:[➤➔➜→⇒»]|->|=>) *"
# The ornament of `STR 2 ◆ AGI 3`.
_BETWEEN = r" [■□▪◆◇✦✧●○◦]\ufe0f? (?=[^\W\d]|\d+ \W*\w)"
# `## Skills` or Discord's `-# small`, but not the hashtags `#rpg #npc`.
_HEADING = re.compile(r"(?P<marks>#++) *(?=[^#,;|\t ])(?!\w+ #\w)|-# +")
_BOLD_START = re.compile(r"[*_]*(?:\*\*|__)(?P<bold>[^*_]+)(?:\*\*|__)[*_]*(?P<rest>.*)")
# `Stealth ●●●○○`.
_PIPS = r"(?P<name>[^\W\d_]{2,20}):? +(?P<full>[●⬤★⭐◆]{0,20})(?P<hollow>[○◯☆◇]{0,20})(?= *(?:$|[,;|]))"
# The dots or underscores of `Stealth ..... 3`.
_LEADER = (
    r"(?<=[^\s.]) *(?:(?:\. ?){4,}+|\.\.\.(?= *[-+\d])|…{2,}+|…|(?<=[^_\d])(?<!_ )_{3,}+(?!\w+_)) *+(?=\S)"
)
# A form's field with nothing in it, such as `Charm: ____`.
_BLANK = (
    r"(?<![^\W\d])(?P<label>(?:[A-Z][a-z]{2,15} )?[A-Z][A-Za-z]{1,15}):? _{2,}+(?=(?P<next> \w+:)| [A-Z]|$)"
)
# The bar of `Body [###--] 7/12`.
_EMPTY_BAR = r"\[[ #=-]*\](?= *\(?\d)"
_MAY_MULTIPLY = r"\b(?:roll|ability|damages?|heals?|counter)\b"
# The star of `2d6*2` or `2 * STR`.
_TIMES = (
    r"(?<=[\w)])(?:\*| \* )(?=[\w(])|(?<=[\d)])(?: \*(?=[\w(])|\* (?=[\d(]))"
    r"|(?<=\d)\*(?=\*\d)|(?<=\d\*)\*(?=\d)"  # Each star of a power, so that it is refused.
)
# `S K I L L S`.
_SPACED_OUT = re.compile(r"[A-Z](?: {1,3}[A-Z]){3,}")


class Bare(NamedTuple):
    """A line without its markup, and what the markup said of it."""

    text: str
    level: int = 0  # The number of marks that make it a Markdown heading.
    emphasised: bool = False  # All of it is bold, underlined or framed, but for a remark in brackets.
    bullet: str = ""  # The mark that makes it an item of a list, with any number as 1.
    struck: tuple[str, ...] = ()


def without_tags(line: str) -> list[str]:
    """Turn a forum's or a web page's tags into Markdown. A list on one line gives a line for each item."""
    if "[" not in line and "<" not in line:
        return [line]
    return (
        re.sub(_TAG, _as_markdown, line, flags=re.IGNORECASE).split("\n")
        if re.search(_TAG, mask(line), re.IGNORECASE)
        else [line]
    )


def _as_markdown(found: re.Match[str]) -> str:
    tag = found["tag"].lower()
    closes = bool(found["closes"])
    if tag in ("td", "th"):
        return "\t" if closes else ""
    if tag in ("*", "li"):
        return "" if closes else "\n- "
    if tag in ("tr", "br"):
        return "\n" if closes or tag == "br" else ""
    if tag == "spoiler" and not closes and "=" in found[0]:
        return "\n## " + found[0].partition("=")[2].strip('"] ') + "\n"
    if tag[0] == "h" and tag[1:].isdecimal():
        return "" if closes else f"{'#' * int(tag[1])} "
    return _AS_MARKDOWN.get(tag, "")


def strip(line: str) -> Bare:
    """Take the markup off a line or a cell. Runs of spaces stay, as they may align a table."""
    text = normal(substitute(_CHAT_PREFIX.sub("", line), "—", " - ")).strip()
    struck = [_struck_words(token, text) for token in tokenize(text, _STRUCK)[0]]
    text = substitute(text, _STRUCK, "")
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    heading = _HEADING.match(text)
    text = text[heading.end() :] if heading else text
    text = substitute(text.replace("⭐\ufe0f", "⭐"), _PIPS, _count_pips)
    text = substitute(substitute(text, _ARROW, ": "), _BETWEEN, " • ")
    text = substitute(text, r"<(\d+(?:/\d+)?)>", lambda found: found[1])
    text = substitute(text, "[│┃║]", "|")
    if not _NAMES_A_THING.match(text):
        text = substitute(text, _EMOJI, " ")
    text = substitute(text, _EMPTY_BAR, " ").strip(" |")
    text = substitute(text, _BLANK, _without_blank)
    text = substitute(text, _LEADER, lambda found: " " if found.string[found.start() - 1] == ":" else ": ")
    text = text.strip(" |")
    framed = re.fullmatch(r"(?:==|--|~)[^~]+(?:==|--|~)|\[[^][]+\]", text) is not None
    text, bold = _with_bold_label(_multiplied(text.strip("=-~[] ") if framed else text))
    if _SPACED_OUT.fullmatch(text):
        text = re.sub(r" (?! )", "", text)
    mark = re.sub(r"\d+", "1", bullet[0].strip()).replace("└", "├") if bullet else ""
    mark = "☐" if mark[:1] in tuple("☐☑☒✓✔✅") or "[" in mark else mark
    if bullet and bullet[0].strip() == "-" and text.endswith(" -"):  # As in `- stats -`.
        return Bare(text.rstrip(" -"), emphasised=True, struck=tuple(struck))
    level = len(heading["marks"] or "") if heading else 0
    return Bare(text, level, bold or framed, mark, tuple(struck))


def _struck_words(token: re.Match[str], text: str) -> str:
    return plain(text[token.start() : token.end()].replace("\u0336", "")).strip()


def _count_pips(found: re.Match[str]) -> str:
    """Read `Stealth ●●●○○` as a rank of 3, and `Body ●●●○○` as 3 of 5."""
    name = found["name"]
    full = len(found["full"])
    in_all = full + len(found["hollow"])
    if not in_all:
        return found[0]
    return f"{name} {full}/{in_all}" if known_or_borrowed(name) in TRACKS else f"{name} {full}"


def _without_blank(found: re.Match[str]) -> str:
    """Set a form's empty field apart as `Charm:`, so that it does not take the next field's name."""
    label = found["label"]
    is_empty = found["next"] or found.end() == len(found.string) or known_or_borrowed(label)
    return f"| {label}: |" if is_empty else found[0]


def _multiplied(line: str) -> str:
    """Keep the stars that multiply. Dropped as emphasis, they would make 2d62 of 2d6*2."""
    for word in tokenize(line, _MAY_MULTIPLY)[0]:
        return line[: word.start()] + "×".join(split(line[word.start() :], _TIMES))
    return line


def _with_bold_label(text: str) -> tuple[str, bool]:
    """Drop emphasis, and put a colon after a bold label. Also tell whether the whole line was bold."""
    found = _BOLD_START.fullmatch(mask(text))
    if found is None:
        return plain(text, squeeze=False).strip(), False
    label = plain(text[: found.end("bold")]).strip()
    rest = plain(text[found.start("rest") :], squeeze=False)
    if re.fullmatch(r"(?: *\([^()]*\))?[ :]*", rest):
        return f"{label}{rest}".strip(), True
    needs_colon = label[-1:].isalpha() and re.match(r" +[^\s:=(\[,|-]", rest)
    return f"{label}{':' if needs_colon else ''}{rest}".strip(), False
