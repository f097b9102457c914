"""Each part starts its own servers. What it times is imported late, once Django knows of their database."""

from argparse import Namespace
from importlib import import_module
from typing import Any

from benchmarks import files, servers
from benchmarks.figures import Figure
from tests.services import Postgres, Redis

Found = dict[str, Any]


def pages(args: Namespace) -> Found:
    with servers.bench() as bench:
        return import_module("benchmarks.pages").measure(bench, args.seed, args.rounds, args.only)


def load(args: Namespace) -> Found:
    with servers.bench() as bench:
        return {"figures": import_module("benchmarks.load").measure(bench, args.seed, args.tables)}


def postgres(args: Namespace) -> Found:
    with (
        Postgres() as db,
        Redis() as redis,
        servers.bench("--workers=2", DATABASE_URL=db.url(), REDIS_URL=redis.url()) as bench,
    ):
        found = import_module("benchmarks.load").measure(bench, args.seed, args.tables)
    return {"figures": [Figure(f"PostgreSQL, two workers. {each.name}", each.value, each.unit) for each in found]}


def paint(args: Namespace) -> Found:
    with servers.bench() as bench:
        return {"figures": import_module("benchmarks.paint").measure(bench, args.seed)}


def limits(args: Namespace) -> Found:
    with servers.bench() as bench:
        return {"figures": import_module("benchmarks.limits").measure(bench, args.seed, args.only)}


def commands(args: Namespace) -> Found:
    with servers.own_data():
        starts = [Figure(name, servers.start_seconds(), "s") for name in ("The first start", "A later start")]
    return {"figures": [*starts, *files.measure(args.seed, 10_000), *files.measure(args.seed, 100_000)]}


PARTS = {part.__name__: part for part in (pages, load, postgres, paint, limits, commands)}
