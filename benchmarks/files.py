"""Export, import and backup, through the command line."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

import django

from benchmarks.figures import Figure
from benchmarks.servers import apart, own_data


def copy_of(row: Any, **changes: object) -> Any:
    values = {field.name: getattr(row, field.name) for field in row._meta.concrete_fields if not field.primary_key}
    return type(row)(**values | changes)


def timed(name: str, *args: object) -> list[Figure]:
    started = perf_counter()
    command = [str(Path(sys.executable).parent / "inkhorn"), *map(str, args)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return [Figure(name, perf_counter() - started, "s"), Figure(f"{name}: peak memory", usage.ru_maxrss / 1024, "MB")]


def make(seed: int, cards: int) -> None:
    """Real rolls, copied until there are enough."""
    django.setup()
    from django.core.management import call_command

    from benchmarks import cases
    from campaigns.models import Campaign, Entry
    from sheets.vaesen.models import Roll

    call_command("migrate", verbosity=0)
    world = cases.table("vaesen", Random(seed), npcs=20)
    cases.vaesen.play(world)
    rolls = world.random.choices(list(Roll.objects.select_related("card")), k=cards)
    entries = Entry.objects.bulk_create(copy_of(roll.card, revision=n) for n, roll in enumerate(rolls, 1000))
    Roll.objects.bulk_create(copy_of(roll, card=entry) for roll, entry in zip(rolls, entries, strict=True))
    Campaign.objects.update(revision=1000 + cards)


def measure(seed: int, cards: int) -> list[Figure]:
    with own_data() as folder:
        apart(make, seed, cards)  # A child starts with its parent's peak memory, so this process must stay small.
        file = folder / "campaign.json"
        return [
            *timed(f"Export {cards:,} cards", "export", 1, file),
            *timed(f"Import {cards:,} cards", "import", file),
            *timed(f"Back up {2 * cards:,} cards", "backup"),
        ]
