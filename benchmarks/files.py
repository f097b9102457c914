"""Export and import at two sizes, through the command line: `python -m benchmarks.files`."""

import os
import secrets
import subprocess
import sys
from pathlib import Path
from random import Random
from time import perf_counter

import django

from benchmarks.servers import own_data


def timed(*args: object) -> str:
    started = perf_counter()
    command = [str(Path(sys.executable).parent / "inkhorn"), *map(str, args)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return f"{perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


def make(cards: int) -> None:
    """Real rolls, copied until there are enough. It runs apart, as a child starts with its parent's peak memory."""
    django.setup()
    from accounts.models import User
    from benchmarks import vaesen, world
    from campaigns.models import Campaign, Entry
    from inkhorn.commands import migrate
    from sheets.cast import copy_of
    from sheets.vaesen.models import Roll

    migrate()
    User.objects.create_superuser("Owner")
    table = world.gather("vaesen", Random(secrets.randbits(32)))
    vaesen.populate(table, npcs=20)
    vaesen.play(table)
    rolls = table.random.choices(list(Roll.objects.select_related("card")), k=cards)
    entries = Entry.objects.bulk_create(copy_of(roll.card, revision=n) for n, roll in enumerate(rolls, 1000))
    Roll.objects.bulk_create(copy_of(roll, card=entry) for roll, entry in zip(rolls, entries, strict=True))
    Campaign.objects.update(revision=1000 + cards)


def main() -> None:
    print("| Cards | File | Export | Import | Backup |\n|--:|--:|--:|--:|--:|")
    for cards in (10_000, 100_000):
        with own_data() as folder:
            subprocess.run([sys.executable, "-m", "benchmarks.files", str(cards)], check=True)
            file = Path(folder, "campaign.json")
            times = [timed("export", 1, file), timed("import", file), timed("backup")]
            print(f"| {cards:,} | {file.stat().st_size / 10**6:.0f} MB | {' | '.join(times)} |")


make(int(sys.argv[1])) if sys.argv[1:] else main()
