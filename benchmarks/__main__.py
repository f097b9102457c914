import argparse
import json
import os
import secrets
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import django

from benchmarks import servers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Time Inkhorn against bare Django.")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--only", default="", help="a pattern that picks cases by game and name")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    args = parser.parse_args()
    # Beside the checkout, because the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        os.environ.update(INKHORN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="inkhorn.settings")
        with servers.inkhorn() as port, servers.bare(Path(folder)) as bare:
            os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Cases are prepared from inside the sockets' loop.
            django.setup()
            from benchmarks import timing

            results = timing.run(port, bare, args.seed, args.rounds, args.only)
        results["fsync_ms"] = median(servers.fsync_seconds(Path(folder))) * 1000
    print(json.dumps(results, indent=2) if args.json else table(results))


def table(results: dict[str, Any]) -> str:
    row = "| {game} | {case} | {ms:.1f} | {small:.1f}x | {large:.1f}x | {target:g}x |"
    bare = median(case["bare_ms"] for case in results["cases"])
    weights = ", ".join(f"{game} {size:.1f} KB" for game, size in results["cold_sheet_kb"].items())
    return "\n".join(
        [
            "| Game | Case | ms | Small | Large | Target |",
            "|---|---|--:|--:|--:|--:|",
            *(row.format(**case) for case in results["cases"]),
            f"\nBare: {bare:.2f} ms. One fsync: {results['fsync_ms']:.2f} ms. Seed: {results['seed']}.",
            f"Cold sheet: {weights}.",
        ]
    )


main()
