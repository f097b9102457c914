"""Every page and action, as cases. A test fails if a route has none."""

from random import Random

from benchmarks.cases import admin, knack, shared, vaesen
from benchmarks.world import Case, World, gather

GAMES = {"vaesen": vaesen, "knack": knack}


def of(game: str) -> list[Case]:
    return [*GAMES[game].CASES, *shared.CASES, *admin.of(game)]


def table(game: str, random: Random, npcs: int = 6) -> World:
    world = gather(game, random)
    GAMES[game].add_party(world)
    GAMES[game].add_npcs(world, npcs)
    return world
