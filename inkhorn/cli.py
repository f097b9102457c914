"""The `inkhorn` command."""

import argparse
import os
import sys
from importlib.metadata import version

import django

from inkhorn import network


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
    serve.add_argument("--demo", action="store_true", help="serve sample campaigns, apart from your own data")
    return inkhorn


def main() -> None:
    args = parser().parse_args()
    os.umask(0o077)
    listener = network.listen("0.0.0.0" if args.lan else "127.0.0.1", args.port)
    os.environ["DJANGO_SETTINGS_MODULE"] = "inkhorn.settings"
    os.environ["INKHORN_DEMO"] = str(args.demo)
    os.environ["INKHORN_LAN_HOSTS"] = ",".join(network.lan_hosts()) if args.lan else ""
    try:
        django.setup()
    except OSError as error:
        sys.exit(f"Cannot use the data folder {error.filename}: {error.strerror}. Set INKHORN_DATA_DIR to another.")

    from inkhorn.serve import serve  # It imports models, so Django must be set up first.

    serve(listener)
