"""A small Discord on loopback, for what simcord cannot show: signals, reconnects, races and load."""

from tests.loopback.payloads import Seat
from tests.loopback.process import Process, environment
from tests.loopback.server import TOKEN, Discord

__all__ = ["TOKEN", "Discord", "Process", "Seat", "environment"]
