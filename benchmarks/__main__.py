import argparse
import json
import secrets
from statistics import median
from typing import Any

from benchmarks import servers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Time Inkhorn against bare Django.")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--only", default="", help="a pattern that picks cases by game and name")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    args = parser.parse_args()
    with servers.bench() as bench:
        from benchmarks import timing

        results = timing.run(bench.port, bench.bare, args.seed, args.rounds, args.only)
        results["fsync_ms"] = median(servers.fsync_seconds(bench.folder)) * 1000
    with servers.own_data():
        results["start_seconds"] = [servers.start_seconds(), servers.start_seconds()]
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
            "First start: {:.1f} s. Later starts: {:.1f} s.".format(*results["start_seconds"]),
        ]
    )


main()
