"""What the benchmark reports, and how it is printed."""

from typing import Any, NamedTuple

GROWTH = 1.2  # The most that a large campaign may cost, as a multiple of a small one.


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None


def mark(missed: object) -> str:
    return " †" if missed else ""


def case_row(game: str, case: str, ms: float, times_bare: float, target: Any, growth: Any, bare_ms: float) -> str:
    against = f"{target:.1f}x | {growth:.2f}x{mark(growth > GROWTH)}" if target else " | "
    ratio = f"{times_bare:.1f}x{mark(target and times_bare > target)}"
    return f"| {game} | {case} | {ms:.1f} | {bare_ms:.1f} | {ratio} | {against} |"


def figure_row(name: str, value: float, unit: str, most: float | None, least: float | None) -> str:
    missed = (most and value > most) or (least and value < least)
    target = f"at most {most:g}" if most else f"at least {least:g}" if least else ""
    return f"| {name} | {value:.{int(value < 20)}f} {unit}{mark(missed)} | {target} |"


def tables(results: dict[str, Any]) -> str:
    head = ["| Game | Case | ms | Bare, ms | Times bare | Target | Large over small |", "|---|---|--:|--:|--:|--:|--:|"]
    cases = [*head, *(case_row(**case) for case in results["cases"]), ""] if results["cases"] else []
    figures = ["| Figure | | Target |", "|---|--:|--:|", *(figure_row(**figure) for figure in results["figures"])]
    return "\n".join([*cases, *figures, "", f"† misses its target. Seed: {results['seed']}."])
