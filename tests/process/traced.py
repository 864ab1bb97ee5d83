"""The bot, printing which thread runs each checkpoint and each write transaction on a SQLite file."""

import os
import re
import runpy
import sqlite3
import threading


def report(statement):
    if found := re.match(r"PRAGMA wal_checkpoint|BEGIN IMMEDIATE|VACUUM", statement):
        os.write(1, f"TRACE {found[0]} in {threading.current_thread().name}\n".encode())  # In one piece.


def traced(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(report)
    return connection


sqlite3.connect = sqlite3.dbapi2.connect = traced
runpy.run_module("bot", run_name="__main__")
