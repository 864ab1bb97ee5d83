"""`lastword run` from start to stop."""

import asyncio
import os
import pty
import signal
import stat
import sys

import pytest

from bot.host import health
from bot.runtime.permissions import PERMISSIONS
from tests.loopback import TOKEN, Process, environment
from tests.loopback.gateway import MESSAGE_CONTENT_INTENT
from tests.process.table import PHRASE, locked, logged, sit_down, stored
from tests.store.moves import eventually


async def test_it_logs_in_syncs_answers_a_check_and_a_phrase_and_stops(discord, launch, tmp_path):
    gm, vex = discord.seats(2)
    heartbeat = tmp_path / "heartbeat"
    bot = await launch(database_url="", log_level="debug", health_file=heartbeat)
    assert {"check", "killswitch"} <= {command["name"] for command in discord.commands}
    assert f"permissions={PERMISSIONS.value}" in bot.output
    assert (PERMISSIONS.embed_links, PERMISSIONS.read_message_history) == (True, True)
    await sit_down(discord, gm, vex)

    card = await discord.slash(vex, "check", what="athletics", difficulty=15)
    assert not card.private
    assert "Athletics" in card.text
    assert (await discord.slash(vex, "killswitch set", phrase=PHRASE)).private
    await discord.say(vex, "ordinary chatter")
    await discord.say(vex.dm, PHRASE)
    await discord.seen(vex.channel, PHRASE)
    call = await discord.seen(vex.channel, "Vex has said")
    assert [int(user) for user in call.body["allowed_mentions"]["users"]] == [gm.user]

    await eventually(lambda: asyncio.to_thread(heartbeat.exists))
    assert health.complaint(heartbeat) is None
    assert await bot.stop() == 0
    assert health.complaint(heartbeat)
    assert not any(secret in bot.output for secret in (TOKEN, PHRASE, "chatter", "interaction-token"))
    assert {path.name for path in tmp_path.rglob("lastword.db*")} - {"lastword.db.lock"} == {"lastword.db"}


@pytest.mark.slow
async def test_sigterm_finishes_what_is_in_flight_and_a_restart_does_not_sync(
    discord, launch, tmp_path, sqlite_url
):
    gm, vex, mara = discord.seats(3)
    bot = await launch()
    await sit_down(discord, gm, vex, mara)
    await discord.slash(mara, "killswitch set", phrase=PHRASE)
    with locked(tmp_path):
        await discord.say(mara, PHRASE)
        checks = [await discord.start(vex, "check", what="athletics", difficulty=50) for _ in range(5)]
        await discord.slash(gm, "help")  # Its answer shows that the bot has read all of the above.
        bot.send_signal(signal.SIGTERM)
        await discord.until(lambda: discord.gateway.sessions[0].socket.closed)
    assert await bot.ended() == 0
    assert all(check.sent for check in checks)
    assert len([sent for sent in discord.public(vex.channel) if "difficulty 50" in sent.text]) == 5
    assert len(await logged(sqlite_url, vex, "Athletics")) == 5
    assert any(PHRASE in sent.text for sent in discord.public(vex.channel))
    assert (await stored(sqlite_url, mara)).phrases[mara.user].said_in == mara.channel

    await launch()
    assert discord.syncs == 1


@pytest.mark.slow
async def test_a_second_bot_on_one_file_is_refused_until_the_first_is_killed(discord, launch, tmp_path):
    first = await launch()
    (tmp_path / "link.db").symlink_to(tmp_path / "games.db")
    async with Process(discord, tmp_path, database_url="sqlite:///link.db") as second:
        assert await second.ended() == 1
        (line,) = second.output.splitlines()
    assert line.startswith("Another `lastword run` is using link.db")
    await first.stop(signal.SIGKILL)
    await launch()
    assert discord.gateway.identifies == 2


@pytest.mark.slow
async def test_sigterm_is_not_lost_while_the_gateway_opens(discord, tmp_path):
    async with Process(discord, tmp_path) as bot:
        await discord.until(lambda: discord.gateway.hellos)
        assert await bot.stop() == 0


async def test_a_typed_token_is_hidden_and_saved_and_the_bot_starts_without_the_intent(discord, tmp_path):
    discord.gateway.flags = 0
    keyboard, terminal = pty.openpty()
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run"),
        env=environment(discord, tmp_path) | {"DISCORD_TOKEN": ""},
        cwd=tmp_path,
        start_new_session=True,
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
    )
    os.close(terminal)
    screen = b""
    try:
        while b"hidden as you paste" not in screen:
            screen += await asyncio.to_thread(os.read, keyboard, 4096)
        os.write(keyboard, f"{TOKEN}\n".encode())
        while b"Message Content intent is off" not in screen:
            screen += await asyncio.to_thread(os.read, keyboard, 4096)
        await discord.until(lambda: discord.gateway.identifies)
    finally:
        bot.send_signal(signal.SIGINT)
        status = await asyncio.wait_for(bot.wait(), 60)
        os.close(keyboard)
    assert status == 0
    assert TOKEN.encode() not in screen
    assert not discord.gateway.sessions[0].intents & MESSAGE_CONTENT_INTENT
    (saved,) = tmp_path.rglob("token")
    assert (saved.read_text(), stat.S_IMODE(saved.stat().st_mode)) == (TOKEN, 0o600)
