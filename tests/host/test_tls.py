"""Certificates, and the parameters of a PostgreSQL URL."""

import asyncio

import pytest
import sqlalchemy as sa

from tests.host.tls import certify, postgres_front
from tests.store.databases import sql


async def test_missing_root_certificates_are_named_with_the_way_out(lastword, monkeypatch, tmp_path):
    _, context = certify(tmp_path)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        monkeypatch.setenv("LASTWORD_API_URL", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api")
        status, output = await lastword("run")
        assert (status, output.count("\n")) == (78, 1)
        assert "missing root certificates" in output
        assert "SSL_CERT_FILE" in output
        assert "missing root certificates" in (await lastword("doctor"))[1]


@pytest.mark.parametrize(
    ("query", "secure"),
    [
        ("sslmode=disable", False),
        ("sslmode=allow", False),
        ("sslmode=prefer", True),
        ("sslmode=require", True),
        ("sslmode=verify-ca&sslrootcert={root}", True),
        ("sslmode=verify-full&sslrootcert={root}", True),
        ("sslmode=verify-full&sslrootcert=system", True),
        ("ssl=true", True),
        ("sslmode=require&channel_binding=require&connect_timeout=5&keepalives=1&supa=base-pooler.x", True),
    ],
)
async def test_a_postgresql_url_takes_libpqs_parameters(
    postgres_server, monkeypatch, tmp_path, query, secure
):
    root, context = certify(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    behind = sa.make_url(postgres_server)
    async with postgres_front(context, behind) as (port, encrypted):
        url = behind.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        url += f"?{query.format(root=root)}&application_name=dice&options=-c%20work_mem%3D7MB"
        names = ("application_name", "work_mem", "lock_timeout")
        found = await sql(url, "SELECT " + ", ".join(f"current_setting('{name}')" for name in names))
    assert found == [("dice", "7MB", "10s")]
    assert encrypted == [secure]


@pytest.mark.parametrize(
    ("query", "offered", "said"),
    [
        ("sslmode=verify-full", True, "(no root certificate is named)"),
        ("sslrootcert=system", True, "set sslrootcert to the file of the provider's root certificate"),
        ("sslmode=require", False, "(the server offers no TLS)"),
        ("sslmode=verify-ca&sslrootcert=gone.crt", True, "the file named by sslrootcert does not exist"),
        ("sslmode=always", True, "sslmode is one of disable, allow"),
        ("sslmod=require", True, "sslmod is not a PostgreSQL parameter"),
        ("connect_timeout=soon", True, "connect_timeout is a whole number"),
    ],
)
async def test_a_postgresql_url_that_cannot_work_is_one_clear_line(
    lastword, monkeypatch, tmp_path, query, offered, said
):
    async with postgres_front(certify(tmp_path)[1] if offered else None) as (port, _):
        monkeypatch.setenv("LASTWORD_DATABASE_URL", f"postgresql://me:hunter2@127.0.0.1:{port}/db?{query}")
        status, output = await lastword("run")
    assert (status, output.count("\n")) == (78, 1)
    assert said in output
    assert "hunter2" not in output
