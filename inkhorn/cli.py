"""The `inkhorn` command."""

import argparse
import os
import sqlite3
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import django
from django.db import DatabaseError, OperationalError

from inkhorn import network
from rules.refusal import Refusal


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    inkhorn = argparse.ArgumentParser(prog="inkhorn", description="A live character sheet for Vaesen and Knack.")
    inkhorn.add_argument("--version", action="version", version=version("inkhorn"))
    commands = inkhorn.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="start the server")
    serve.add_argument("--port", type=port, default=8000, help="the port to listen on (default: 8000)")
    serve.add_argument("--lan", action="store_true", help="let phones on the home network in")
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--workers", type=int, default=1, help="processes to run; several need PostgreSQL and Redis")
    serve.add_argument("--demo", action="store_true", help="serve sample campaigns, apart from your own data")

    take = commands.add_parser("import", help="import Inkhorn exports, Foundry files, spreadsheets or zips of them")
    take.add_argument("files", nargs="+", type=Path, metavar="FILE")
    take.add_argument("--campaign", help="the campaign to import into, by name or number; a whole campaign needs none")
    take.add_argument("--dry-run", action="store_true", help="store nothing, and print what the files hold as JSON")
    take.add_argument("--bestiary", action="store_true", help="put NPCs in the bestiary, and not in the cast")
    take.add_argument("--game", default="", help="a spreadsheet's game, in a dry run; by default the first")

    give = commands.add_parser("export", help="write a whole campaign to a file")
    give.add_argument("campaign", help="its name or number")
    give.add_argument("file", type=Path)

    commands.add_parser("backup", help="write everything to one archive").add_argument("file", nargs="?", type=Path)
    commands.add_parser("restore", help="replace everything with a backup, or a replaced-… folder").add_argument(
        "file", type=Path
    )
    commands.add_parser("move", help="copy everything from SQLite to the empty database at DATABASE_URL")
    commands.add_parser("reset", help="print a link that lets someone choose a new password").add_argument("name")
    return inkhorn


def main() -> None:
    args = parser().parse_args()
    os.umask(0o077)
    os.environ["DJANGO_SETTINGS_MODULE"] = "inkhorn.settings"
    os.environ["INKHORN_DEMO"] = str(getattr(args, "demo", False))
    check_extra()
    try:
        if args.command == "serve":
            serve(args)
        elif getattr(args, "dry_run", False):
            with tempfile.TemporaryDirectory() as os.environ["INKHORN_DATA_DIR"]:
                run(args)
        else:
            run(args)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except (OperationalError, sqlite3.OperationalError) as error:
        sys.exit(f"Cannot use the database: {error}")
    except (DatabaseError, sqlite3.DatabaseError) as error:
        sys.exit(f"Cannot use the database: {error}. If it is damaged, `inkhorn restore` brings back a backup.")
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.")


def check_extra() -> None:
    for name, module in (("DATABASE_URL", "psycopg"), ("REDIS_URL", "channels_redis")):
        if os.environ.get(name) and os.environ["INKHORN_DEMO"] == "False" and not find_spec(module):
            sys.exit(f"{name} is set, so install Inkhorn as inkhorn[postgres]. In a checkout: bin/setup postgres")


def serve(args: argparse.Namespace) -> None:
    listener = network.listen("0.0.0.0" if args.lan else args.host, args.port)
    os.environ["INKHORN_OWN_HOST"] = network.host_in_urls("" if args.lan else args.host)
    os.environ["INKHORN_LAN_HOSTS"] = ",".join(network.lan_hosts()) if args.lan else ""
    django.setup()
    import_module("inkhorn.serve").serve(listener, args.workers)  # It imports models, so Django comes first.


def run(args: argparse.Namespace) -> None:
    django.setup()
    getattr(import_module("inkhorn.commands"), f"run_{args.command}")(args)
