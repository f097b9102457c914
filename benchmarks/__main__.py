import argparse
import json
import secrets
import sys

from benchmarks import figures
from benchmarks.parts import PARTS
from benchmarks.servers import apart


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Time Inkhorn against bare Django.")
    parser.add_argument("--parts", nargs="+", choices=PARTS, help="run only these")
    parser.add_argument("--only", default="", help="run only the cases that match this pattern")
    parser.add_argument("--rounds", type=int, default=11, help="how often to time each page and action")
    parser.add_argument("--tables", type=int, default=200, help="how many tables play at once under load")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    args = parser.parse_args()

    results = {"seed": args.seed, "cases": [], "figures": []}
    for part in args.parts or (["pages"] if args.only else PARTS):
        print(f"Timing {part}…", file=sys.stderr)
        found = apart(PARTS[part], args)
        results["cases"] += found.get("cases", [])
        results["figures"] += [figure._asdict() for figure in found["figures"]]
    print(json.dumps(results, indent=2) if args.json else figures.tables(results))


if __name__ == "__main__":
    main()
