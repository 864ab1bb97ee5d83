"""Splitting Markdown or plain text at its top headings."""

import re

from markdown_it import MarkdownIt

from bot.formats.journals.binder import Binder
from bot.rules.model.values import RuleError
from bot.rules.story.gm_notes import noted_lines

MAX_LINES = 50_000

_FRONT_MATTER = re.compile(r"\A--- *\n\w+:.*\n(?:.+\n){0,50}?--- *\n")


def split(text: str, name: str, binder: Binder) -> None:
    """Add a page for each top heading. What stands before the first is called `name`."""
    text = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", text.replace("\xa0", " ")))
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        raise RuleError(f"That file has over {MAX_LINES:,} lines. Split it in two files.")
    start = 0
    for first, after, title in _top_headings(text, lines):
        body = "\n".join(lines[start:first]).strip()
        if body or start:  # A heading with nothing under it is named as left out.
            binder.add(binder.reserve(name), body)
        name = title
        start = after
    binder.add(binder.reserve(name), "\n".join(lines[start:]))


def _top_headings(text: str, lines: list[str]) -> list[tuple[int, int, str]]:
    """List the highest headings: the first line of each, the line after it, and its words."""
    parser = MarkdownIt("commonmark", {"html": False})
    tokens = MarkdownIt("commonmark", {"html": False}).disable("inline").parse(text)
    found = [
        (token.tag, token.map, tokens[at + 1].content)
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]
    in_note = noted_lines(lines)  # No heading may cut a GM note, or make a title of one.
    found = [(tag, span, words) for tag, span, words in found if not any(in_note[span[0] : span[1]])]
    top = min((tag for tag, _, _ in found), default="")
    return [(span[0], span[1], _plain(parser, words)) for tag, span, words in found if tag == top]


def _plain(parser: MarkdownIt, heading: str) -> str:
    parts = parser.parseInline(heading[:500].replace("\n", " "))[0].children or []
    return "".join(part.content for part in parts)
