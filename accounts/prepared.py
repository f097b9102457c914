"""Queries that are built and compiled once.

On the path of every tap, Django spends several times longer writing a query's SQL than SQLite spends answering it. No
result is kept here, so nothing can go stale.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

P = ParamSpec("P")
M = TypeVar("M", bound=Model)


class Place(int):
    """Among a compiled query's parameters: which of the caller's values goes here."""


class Slot(Expression):
    """Stands in the SQL for a value, or a list of them, that comes later."""

    def __init__(self, *indexes: int) -> None:
        super().__init__(output_field=Field())
        self.indexes = indexes

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join("%s" for _ in self.indexes), [Place(index) for index in self.indexes]


class Plan:
    """All that Django works out each time that it runs a queryset, but for the rows."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.model = queryset.model
        self.compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        self.converters = compiler.get_converters([column[0] for column in compiler.select])
        self.names = [field.attname for field in self.model._meta.concrete_fields]
        self.related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def run(self, values: list[Any]) -> list[Any]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, [values[each] if isinstance(each, Place) else each for each in self.params])
            return [self.instance(row) for row in self.compiler.apply_converters(cursor.fetchall(), self.converters)]

    def instance(self, row: Any) -> Any:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for related in self.related:
            related.populate(row, instance)
        return instance


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Integers, strings and lists of them are sent as parameters, so `build` may only filter by them. Any other argument
    (a model, a boolean, None) may shape the query, which is compiled once for each.
    """

    @lru_cache(maxsize=256)
    def plan(shapes: tuple[Any, ...]) -> Plan:
        indexes = count()
        return Plan(build(*(stand_in(shape, indexes) for shape in shapes)))  # type: ignore[call-arg]

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[M]:
        if [] in args:
            return []
        lists = [arg if isinstance(arg, list) else [arg] for arg in args if type(arg) in (int, str, list)]
        # No row has an id past 64 bits, and SQLite would refuse to look for one.
        values = [-1 if isinstance(value, int) and abs(value) >= 2**63 else value for each in lists for value in each]
        return plan(tuple(map(shape_of, args))).run(values)

    return run


def shape_of(arg: object) -> object:
    if isinstance(arg, list):
        return range(len(arg))
    return range(1) if type(arg) in (int, str) else arg


def stand_in(shape: object, indexes: Iterator[int]) -> Any:
    return Slot(*(next(indexes) for _ in shape)) if isinstance(shape, range) else shape
