"""Queries that are built and compiled once.

On the path of every tap, Django spends several times longer writing a query's SQL than SQLite spends answering it. No
result is kept here, so nothing can go stale.
"""

from collections.abc import Callable, Iterator
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

P = ParamSpec("P")
T = TypeVar("T")


class Place(int):
    """Among a compiled query's parameters: which of the caller's values goes here."""


class Slot(Expression):
    """Stands in the SQL for a value, or a list of them, that comes later."""

    def __init__(self, *indexes: int) -> None:
        super().__init__(output_field=Field())
        self.indexes = indexes

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join("%s" for _ in self.indexes), [Place(index) for index in self.indexes]


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Integers, strings and lists of them are sent as parameters, so `build` may only filter by them. Any other argument
    (a model, a boolean, None) may shape the query, which is compiled once for each.
    """

    @lru_cache(maxsize=256)
    def plan(shapes: tuple[Any, ...]) -> tuple[Any, ...]:
        indexes = count()
        queryset = build(*(stand_in(shape, indexes) for shape in shapes))  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, sql, params

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[T]:
        if [] in args:
            return []
        queryset, compiler, sql, params = plan(tuple(map(shape_of, args)))
        lists = [arg if isinstance(arg, list) else [arg] for arg in args if type(arg) in (int, str, list)]
        # No row has an id past 64 bits, and SQLite would refuse to look for one.
        values = [-1 if isinstance(value, int) and abs(value) >= 2**63 else value for each in lists for value in each]
        compiler, queryset = copy(compiler), queryset.all()
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [values[each] if isinstance(each, Place) else each for each in params])
        queryset.query.get_compiler = lambda *args, **options: compiler
        return list(queryset)

    return run


def shape_of(arg: object) -> object:
    if isinstance(arg, list):
        return range(len(arg))
    return range(1) if type(arg) in (int, str) else arg


def stand_in(shape: object, indexes: Iterator[int]) -> Any:
    return Slot(*(next(indexes) for _ in shape)) if isinstance(shape, range) else shape
