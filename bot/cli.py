"""The `lastword` command. Each subcommand imports what it needs, so that the others start quickly."""

import asyncio
import gc
import logging
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from bot import config
from bot.host.problems import MEND, RETRY, HostError
from bot.rules.model.house import HouseRules
from bot.rules.rulesets import RULESETS

_EXTRAS = {"asyncpg": "postgres", "simcord": "demo"}


def run(config_file: Path | None) -> None:
    """Start the bot."""
    gc.set_threshold(200_000)  # Loading modules makes many objects and little garbage.
    from bot.host.run import run

    run(config.load(config_file))


def demo(transcript: bool, ruleset: str, empty: bool) -> None:
    """Try the game on a simulated Discord, with no account."""
    import simcord  # noqa: F401

    from bot.demo import main

    main(transcript, ruleset, empty=empty)


def doctor(channel: int | None, config_file: Path | None) -> None:
    """Check the settings, the token, the intents and the database."""
    from bot.host.doctor import examine

    async def report(settings: config.Settings) -> bool:
        well = True
        async for grade, topic, text in examine(settings, channel):
            print(f"{grade:<5}{topic:<10}{text}")
            well &= grade != "FAIL"
        return well

    if not asyncio.run(report(config.load(config_file))):
        sys.exit(RETRY)


def health(config_file: Path | None) -> None:
    """Check the running bot. Exit with 0 if it has Discord and its database, and with 1 if not."""
    from bot.host.health import complaint, heartbeat_path

    if text := complaint(heartbeat_path(config.load(config_file))):
        raise HostError(text, RETRY)
    print("Healthy.")


def backup(to: Path | None, config_file: Path | None) -> None:
    """Save every game to one file. Safe while the bot runs."""
    from bot.host import backups

    print(f"Saved {backups.backup(config.load(config_file).database_url, to)}")


def list_backups(file: Path | None, config_file: Path | None) -> None:
    """List the automatic backups, or the tables in one backup with their ids."""
    from bot.host import listing

    lines = asyncio.run(listing.tables(file)) if file else listing.backups(config.load(config_file))
    print(*lines, sep="\n")


def restore(file: Path, table: int | None, config_file: Path | None) -> None:
    """Bring a backup back, or one table of it. Stop the bot first."""
    from bot.host import restoring

    print(*asyncio.run(restoring.restore(config.load(config_file), file, table)), sep="\n")


def copy(to: str, config_file: Path | None) -> None:
    """Copy every game to another database. Stop the bot first."""
    from bot.host import backups

    count = backups.copy(config.load(config_file).database_url, to)
    print(f"Copied {count} table(s). Set database_url to the new database, and start the bot.")


def parser() -> ArgumentParser:
    """Describe the command line. A subcommand's `job` is the function that is called with its arguments."""
    about = "Last Word: a Discord bot that referees a tabletop role-playing game."
    lastword = ArgumentParser("lastword", description=about)
    add = _group(lastword)
    _command(add, "run", run)

    command = _command(add, "demo", demo, has_settings=False)
    command.add_argument("--transcript", action="store_true", help="Print a scene, with no browser.")
    command.add_argument(
        "--ruleset",
        type=str.lower,
        choices=RULESETS,
        default=HouseRules().ruleset,
        help="The game to play. Default: %(default)s.",
    )
    command.add_argument("--empty", action="store_true", help="Start the page before /table setup.")

    command = _command(add, "doctor", doctor)
    command.add_argument(
        "--channel", metavar="ID", type=_id, help="Also post, edit and delete each kind of card here."
    )
    _command(add, "health", health)

    about = "Back up, restore or move the saved games."
    add = _group(add("db", help=about, description=about))

    command = _command(add, "backup", backup)
    command.add_argument("to", type=Path, nargs="?", help="A new file, or a folder. Default: this folder.")

    command = _command(add, "list", list_backups)
    command.add_argument("file", type=Path, nargs="?", help="The backup whose tables to list.")

    command = _command(add, "restore", restore)
    command.add_argument("file", type=Path, help="An automatic backup, or one from `lastword db backup`.")
    command.add_argument(
        "--table",
        metavar="ID",
        type=int,
        help="Bring back only this channel's table. `lastword db list FILE` shows the ids.",
    )

    command = _command(add, "copy", copy)
    command.add_argument("to", help="An empty database, such as postgresql://user@host/lastword.")
    return lastword


def _group(group: ArgumentParser) -> Callable[..., ArgumentParser]:
    """Give the function that adds a subcommand to a group. With none, the group fails with its help."""
    group.set_defaults(job=lambda: group.exit(2, group.format_help()))
    return group.add_subparsers(title="commands", metavar="COMMAND").add_parser


def _command(
    add: Callable[..., ArgumentParser], name: str, job: Callable[..., None], *, has_settings: bool = True
) -> ArgumentParser:
    command = add(name, help=job.__doc__, description=job.__doc__, allow_abbrev=False)
    command.set_defaults(job=job)
    if has_settings:
        command.add_argument(
            "--config",
            dest="config_file",
            metavar="PATH",
            type=Path,
            default=os.environ.get("LASTWORD_CONFIG") or None,
            help="Settings file. Default: ./config.toml, if any.",
        )
    return command


def _id(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**63:
        raise ArgumentTypeError("expected a channel's id, which is a long number")
    return int(text)


def main() -> None:
    """Run a subcommand, and turn a problem that the host can mend into one line."""
    # Only `run` keeps a log. The other subcommands say what went wrong themselves.
    logging.basicConfig(level=logging.ERROR)
    arguments = vars(parser().parse_args())
    job = arguments.pop("job")
    try:
        job(**arguments)
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
    except (config.ConfigError, HostError) as error:
        print(error, file=sys.stderr)
        sys.exit(error.status if isinstance(error, HostError) else MEND)
    except ModuleNotFoundError as error:
        if (extra := _EXTRAS.get(error.name or "")) is None:
            raise
        print(
            f'That needs the "{extra}" extra. In the project\'s folder: pip install ".[{extra}]"',
            file=sys.stderr,
        )
        sys.exit(MEND)
