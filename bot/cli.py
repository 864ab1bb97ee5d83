"""The `lastword` command. Each subcommand imports what it needs, so that the others start quickly."""

import asyncio
import enum
import gc
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot import config
from bot.host.problems import MEND, RETRY, HostError
from bot.rules.model.house import HouseRules
from bot.rules.rulesets import RULESETS

app = typer.Typer(
    help="Last Word: a Discord bot that referees a tabletop role-playing game.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
db = typer.Typer(help="Back up, restore or move the saved games.", no_args_is_help=True)
app.add_typer(db, name="db")

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", envvar="LASTWORD_CONFIG", help="Settings file. Default: ./config.toml, if any."),
]

_EXTRAS = {"asyncpg": "postgres", "simcord": "demo"}


Ruleset = enum.StrEnum("Ruleset", {name: name for name in RULESETS})  # type: ignore[misc]
USUAL = Ruleset(HouseRules().ruleset)


@app.command()
def run(config_file: ConfigFile = None) -> None:
    """Start the bot."""
    gc.set_threshold(200_000)  # Loading modules makes many objects and little garbage.
    from bot.host.run import run

    run(config.load(config_file))


@app.command()
def demo(
    transcript: Annotated[bool, typer.Option("--transcript", help="Print a scene, with no browser.")] = False,
    ruleset: Annotated[Ruleset, typer.Option(help="The game to play.", case_sensitive=False)] = USUAL,
    empty: Annotated[bool, typer.Option("--empty", help="Start the page before /table setup.")] = False,
) -> None:
    """Try the game on a simulated Discord, with no account."""
    import simcord  # noqa: F401

    from bot.demo import main

    main(transcript, ruleset.value, empty=empty)


@app.command()
def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID", min=1, help="Also post, edit and delete each kind of card in this channel."
        ),
    ] = None,
    config_file: ConfigFile = None,
) -> None:
    """Check the settings, the token, the intents and the database."""
    from bot.host.doctor import examine

    async def report(settings: config.Settings) -> bool:
        well = True
        async for grade, topic, text in examine(settings, channel):
            print(f"{grade:<5}{topic:<10}{text}")
            well &= grade != "FAIL"
        return well

    if not asyncio.run(report(config.load(config_file))):
        raise typer.Exit(RETRY)


@app.command()
def health(config_file: ConfigFile = None) -> None:
    """Exit with 0 if the running bot has Discord and its database, and with 1 if not."""
    from bot.host.health import complaint, heartbeat_path

    if text := complaint(heartbeat_path(config.load(config_file))):
        raise HostError(text, RETRY)
    print("Healthy.")


@db.command()
def backup(
    to: Annotated[Path | None, typer.Argument(help="A new file, or a folder. Default: here.")] = None,
    config_file: ConfigFile = None,
) -> None:
    """Save every game to one file. Safe while the bot runs."""
    from bot.host import backups

    print(f"Saved {backups.backup(config.load(config_file).database_url, to)}")


@db.command("list")
def list_(
    file: Annotated[Path | None, typer.Argument(help="A backup, to list its tables.")] = None,
    config_file: ConfigFile = None,
) -> None:
    """List the automatic backups, or the tables in one backup with their ids."""
    from bot.host import listing

    lines = asyncio.run(listing.tables(file)) if file else listing.backups(config.load(config_file))
    print(*lines, sep="\n")


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(help="An automatic backup, or one from `lastword db backup`.")],
    table: Annotated[
        int | None,
        typer.Option(
            metavar="ID", help="Bring back only this channel's table. `lastword db list FILE` shows the ids."
        ),
    ] = None,
    config_file: ConfigFile = None,
) -> None:
    """Bring a backup back, or one table of it. Stop the bot first."""
    from bot.host import restoring

    print(*asyncio.run(restoring.restore(config.load(config_file), file, table)), sep="\n")


@db.command()
def copy(
    to: Annotated[str, typer.Argument(help="An empty database, such as postgresql://user@host/lastword.")],
    config_file: ConfigFile = None,
) -> None:
    """Copy every game to another database. Stop the bot first."""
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
