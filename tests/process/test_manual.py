"""The manual's systemd and Docker steps, as far as they go without either."""

import configparser
import re
import shlex

import pytest

from tests.loopback import TOKEN, Process
from tests.loopback.process import ROOT
from tests.store.moves import eventually

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
LASTWORD = "/opt/lastword/bin/lastword"


def blocks(heading, language):
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return "".join(re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)).replace("\\\n", "")


async def serve_then_visit(discord, home, start, visits, env):
    """Start the bot, and run each visit from a home and a folder of its own. Give what they printed."""
    (vex,) = discord.seats(1)
    shell = home / "shell"
    printed = []
    shell.mkdir()
    async with Process(discord, home, "bot", *start, env=env) as bot:
        await bot.connected()
        await discord.slash(vex, "table setup")

        async def beating():
            return list(home.rglob("heartbeat*"))

        await eventually(beating)
        for arguments in visits:
            async with Process(discord, shell, "bot", *arguments, env=env) as visit:
                assert await visit.ended() == 0, visit.output
                printed.append(visit.output)
    return "".join(printed)


async def test_the_service_starts_at_boot_and_a_shell_finds_its_data(discord, tmp_path):
    unit = configparser.ConfigParser()
    unit.read_string(blocks("systemd", "ini"))
    steps = blocks("systemd", "sh")
    assert unit["Install"]["WantedBy"] == "multi-user.target"
    assert "systemctl enable --now lastword" in steps

    def moved(text):
        return re.sub(r"/etc/|/var/lib/", f"{tmp_path}/", text)

    (tmp_path / "lastword.toml").write_text(moved(blocks("systemd", "toml")).replace("...", TOKEN))
    start = shlex.split(moved(unit["Service"]["ExecStart"]))[1:]
    visits = re.findall(rf"sudo -u {unit['Service']['User']} {LASTWORD} (.*)", moved(steps))
    printed = await serve_then_visit(
        discord, tmp_path, start, map(shlex.split, visits), {"DISCORD_TOKEN": ""}
    )
    assert "holds 1 table(s)" in printed
    assert "Healthy." in printed
    assert len(list(tmp_path.glob("lastword/lastword-*.db"))) == 1


def test_the_container_starts_at_boot_and_keeps_its_data_on_the_volume():
    image = (ROOT / "Dockerfile").read_text()
    steps = blocks("Docker", "sh")
    assert "--restart unless-stopped" in steps
    # `docker exec` has the image's environment, and nothing that an entry point would set.
    (folder,) = re.findall(r"^ENV .*XDG_DATA_HOME=(\S+)", image, re.MULTILINE)
    assert f"VOLUME {folder}" in image
    assert f"-v lastword:{folder}" in steps
