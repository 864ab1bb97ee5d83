"""`lastword`, with its waits of seconds and minutes cut to fractions of a second."""

from bot.cli import main
from bot.host import health
from bot.runtime import sender

if __name__ == "__main__":
    sender.TIMEOUT_SECONDS = 0.3
    health.BEAT_SECONDS = 0.05
    health.STUCK_SECONDS = 0.5
    main()
