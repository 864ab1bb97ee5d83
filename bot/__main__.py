"""Lets `python -m bot` stand in for `lastword`."""

from bot.cli import main

if __name__ == "__main__":
    main()
