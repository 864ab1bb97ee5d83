"""The bot's token: from the settings, from an earlier run, or from the keyboard."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from bot.config import Settings, data_folder
from bot.host.problems import HostError

STEPS = """\
Last Word needs a Discord bot token. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, switch on Message Content Intent, so that it hears Kill Switch phrases in chat.
  3. On the same page, choose Reset Token and copy the token."""
WITHOUT_TERMINAL = """\
  4. Set DISCORD_TOKEN, or start again at a terminal and paste it when asked.
To try the game with no Discord account, run `make demo` or `lastword demo`."""

KEYBOARD = "the keyboard"


@dataclass(frozen=True)
class Token:
    """A token, and where it came from."""

    text: str = field(repr=False)
    source: str


def saved_path() -> Path:
    """Give the file in which a typed token is kept."""
    return data_folder() / "token"


def _checked(text: str, source: str) -> Token:
    text = text.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", text):
        raise HostError(f"The token from {source} is empty or has spaces or odd characters. Copy it again.")
    return Token(text, source)


def find(settings: Settings) -> Token | None:
    """Give the token that is set or saved, if there is one."""
    if settings.token:
        return _checked(settings.token, "DISCORD_TOKEN or the config file")
    try:
        return _checked(saved_path().read_text(errors="replace"), f"{saved_path()} (delete it to be asked)")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise HostError(f"{saved_path()} cannot be read: {error.strerror}.") from None


def ask() -> Token:
    """Ask for the token at a terminal, without showing it."""
    import getpass  # Only the first start asks.

    if not sys.stdin.isatty():
        raise HostError(f"{STEPS}\n{WITHOUT_TERMINAL}")
    print(STEPS, "To try the game with no Discord account, press Ctrl+C and run `make demo`.", sep="\n")
    return _checked(getpass.getpass("Token (hidden as you paste): "), KEYBOARD)


def keep(token: Token) -> None:
    """Save a token that was typed, for its owner only."""
    if token.source != KEYBOARD:
        return
    path = saved_path()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(token.text)
    except OSError as error:
        print(f"Could not save the token in {path}: {error.strerror}. You will be asked again next time.")
    else:
        print(f"Saved the token in {path}")
