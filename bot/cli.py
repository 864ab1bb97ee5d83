"""The `lastword` command. Each subcommand imports what it needs, so that the others start quickly."""

import asyncio
import gc
import logging
import sys
from pathlib import Path

import click

from bot import config
from bot.host.problems import MEND, RETRY, HostError
from bot.rules.model.house import HouseRules
from bot.rules.rulesets import RULESETS

_EXTRAS = {"asyncpg": "postgres", "simcord": "demo"}
_PATH = click.Path(path_type=Path, readable=False)

with_config = click.option(
    "--config",
    "config_file",
    type=_PATH,
    envvar="LASTWORD_CONFIG",
    help="Settings file. Default: ./config.toml, if any.",
)


@click.group()
def app() -> None:
    """Last Word: a Discord bot that referees a tabletop role-playing game."""


@app.group()
def db() -> None:
    """Back up, restore or move the saved games."""


@app.command()
@with_config
def run(config_file: Path | None) -> None:
    """Start the bot."""
    gc.set_threshold(200_000)  # Loading modules makes many objects and little garbage.
    from bot.host.run import run

    run(config.load(config_file))


@app.command()
@click.option("--transcript", is_flag=True, help="Print a scene, with no browser.")
@click.option(
    "--ruleset",
    type=click.Choice(list(RULESETS), case_sensitive=False),
    default=HouseRules().ruleset,
    show_default=True,
    help="The game to play.",
)
@click.option("--empty", is_flag=True, help="Start the page before /table setup.")
def demo(transcript: bool, ruleset: str, empty: bool) -> None:
    """Try the game on a simulated Discord, with no account."""
    import simcord  # noqa: F401

    from bot.demo import main

    main(transcript, ruleset, empty=empty)


@app.command()
@click.option(
    "--channel",
    metavar="ID",
    type=click.IntRange(min=1),
    help="Also post, edit and delete each kind of card in this channel.",
)
@with_config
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


@app.command()
@with_config
def health(config_file: Path | None) -> None:
    """Check the running bot. Exit with 0 if it has Discord and its database, and with 1 if not."""
    from bot.host.health import complaint, heartbeat_path

    if text := complaint(heartbeat_path(config.load(config_file))):
        raise HostError(text, RETRY)
    print("Healthy.")


@db.command()
@click.argument("to", type=_PATH, required=False)
@with_config
def backup(to: Path | None, config_file: Path | None) -> None:
    """Save every game to one file. Safe while the bot runs.

    TO is a new file, or a folder. By default it is this folder.
    """
    from bot.host import backups

    print(f"Saved {backups.backup(config.load(config_file).database_url, to)}")


@db.command("list")
@click.argument("file", type=_PATH, required=False)
@with_config
def list_(file: Path | None, config_file: Path | None) -> None:
    """List the automatic backups, or the tables in the backup FILE with their ids."""
    from bot.host import listing

    lines = asyncio.run(listing.tables(file)) if file else listing.backups(config.load(config_file))
    print(*lines, sep="\n")


@db.command()
@click.argument("file", type=_PATH)
@click.option(
    "--table",
    metavar="ID",
    type=int,
    help="Bring back only this channel's table. `lastword db list FILE` shows the ids.",
)
@with_config
def restore(file: Path, table: int | None, config_file: Path | None) -> None:
    """Bring a backup back, or one table of it. Stop the bot first.

    FILE is an automatic backup, or one from `lastword db backup`.
    """
    from bot.host import restoring

    print(*asyncio.run(restoring.restore(config.load(config_file), file, table)), sep="\n")


@db.command()
@click.argument("to")
@with_config
def copy(to: str, config_file: Path | None) -> None:
    """Copy every game to another database. Stop the bot first.

    TO is an empty database, such as postgresql://user@host/lastword.
    """
    from bot.host import backups

    count = backups.copy(config.load(config_file).database_url, to)
    print(f"Copied {count} table(s). Set database_url to the new database, and start the bot.")


def main() -> None:
    """Run a subcommand, and turn a problem that the host can mend into one line."""
    # Only `run` keeps a log. The other subcommands say what went wrong themselves.
    logging.basicConfig(level=logging.ERROR)
    try:
        app(prog_name="lastword")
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
