"""TLS servers on loopback, with a certificate that no system trusts."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest

SSL_REQUEST = bytes.fromhex("0000000804d2162f")


def certify(folder):
    """Make a self-signed certificate for 127.0.0.1, and give its file and a server's context."""
    certificate = folder / "root.crt"
    key = folder / "server.key"
    command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=loopback"
    openssl = shutil.which("openssl") or pytest.skip("needs openssl")
    files = ("-out", certificate, "-keyout", key)
    subprocess.run(
        [openssl, *command.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files],
        check=True,
        capture_output=True,
    )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    return certificate, context


async def _pour(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    finally:
        writer.close()


@asynccontextmanager
async def postgres_front(context, behind=None):
    """Answer PostgreSQL's request for TLS, and pass the rest to the server at the URL `behind`.

    Give the port, and a list that says of each connection whether it was encrypted.
    """
    encrypted = []

    async def serve(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            first = await reader.readexactly(len(SSL_REQUEST))
            if secure := first == SSL_REQUEST:
                writer.write(b"S" if context else b"N")
                if context:
                    await writer.start_tls(context)
            if behind:
                encrypted.append(secure)
                answers, requests = await asyncio.open_connection(behind.host, behind.port)
                requests.write(b"" if secure else first)
                await asyncio.gather(_pour(reader, requests), _pour(answers, writer))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], encrypted
