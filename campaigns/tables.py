"""Rolling on one of the group's tables."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from campaigns.actor import Actor, Person
from campaigns.audience import TABLE, secret_with
from campaigns.contents import Content
from campaigns.edits import Added
from campaigns.models import Entry, RollTable, TableResult, Undo
from campaigns.record import Change, record
from rules import notation
from rules.dice import Dice
from rules.facts import AnyFact, Fact
from rules.notation import Thrown
from rules.refusal import Refusal
from rules.words import _, lazy

MOST_MATCHED = 10  # Results whose ranges overlap.


class RolledOn(Fact, tag="rolled_on"):
    name: Person
    table: AnyFact
    wording = lazy("{name} rolled on {table}")


class TableRoll(Content, tag="card.table_roll"):
    thrown: list[Thrown]  # A table that goes by weights shows no dice.
    total: int
    results: list[str]


class Span(NamedTuple):
    low: int
    high: int
    text: str


class Rollable(NamedTuple):
    title: AnyFact
    dice: str
    spans: Sequence[Span]


def results_of(table: RollTable) -> list[TableResult]:
    results = TableResult.objects.filter(table=table, removed=False)
    return list(results.order_by(*(("low", "pk") if table.dice else ("pk",))))


def rollable(change: Change, table_id: int) -> Rollable:
    table = change.load(RollTable, table_id)
    if not change.actor.sees(table.audience()):
        raise RollTable.DoesNotExist
    results = results_of(table)
    if table.dice:
        return Rollable(table.title, table.dice, [Span(each.low, each.high, each.text) for each in results])
    ends = zip(results, accumulate(each.weight for each in results), strict=True)
    return Rollable(table.title, "", [Span(end - each.weight + 1, end, each.text) for each, end in ends if each.weight])


def roll(actor: Actor, load: Callable[[Change], Rollable], dice: Dice, *, secret: bool = False) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        table = load(change)
        if not table.spans:
            raise Refusal(_("That table is empty."))
        if table.dice:
            thrown, total = notation.parse(table.dice).throw(dice)
        else:
            thrown = []
            (total,) = dice.throw(1, table.spans[-1].high)
        results = [span.text for span in table.spans if span.low <= total <= span.high]
        content = TableRoll(thrown, total, results[:MOST_MATCHED])
        audience = secret_with(actor.user.pk) if secret else TABLE
        return change.open_card(content, RolledOn(change.actor.named, table.title), audience)


def add_result(actor: Actor, table_id: int, text: str) -> TableResult:
    """It takes the next number."""
    with record(actor) as change:
        table = change.own(RollTable, table_id)
        last = max((result.high for result in results_of(table)), default=0)
        number = next_number(table.dice, last)
        result = change.add(TableResult(table=table, text=text, low=number, high=number))
        change.log(Added(change.actor.named, result.title), table.audience(), quiet=True)
    return result


def next_number(dice: str, last: int) -> int:
    if not dice:
        return last + 1
    formula = notation.parse(dice)
    if formula.handfuls == [notation.TWO_AS_DIGITS]:
        return next((number for number in notation.D66 if number > last), last + 1)
    return max(last + 1, formula.modifier + sum(each.dice for each in formula.handfuls if each.sign > 0))


def first_flaw(results: Sequence[TableResult]) -> str:
    """Where the rolls of a table with dice first overlap or leave a gap."""
    dice = results[0].table.dice
    for earlier, later in pairwise(sorted(results, key=lambda result: result.low)):
        if later.low <= earlier.high:
            return _("a {n} gives two results.", n=later.low)
        if later.low > (missing := next_number(dice, earlier.high)):
            return _("a {n} gives no result.", n=missing)
    return ""
