"""Queries that are built and compiled once.

Django spends several times longer writing a query's SQL than SQLite spends answering it, so this halves every request.
No result is kept, so nothing can go stale. Check this file when upgrading Django.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet

PARAMETER_TYPES = (int, str, list)
SHAPING_TYPES = (bool, type(None), type, tuple)


class Position(int):
    """Says which of the caller's values a compiled query's parameter takes."""


class Placeholder(Expression):
    """Stands in the SQL for a value, or a list of them, that comes later."""

    def __init__(self, positions: list[Position]) -> None:
        super().__init__(output_field=Field())
        self.positions = positions

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join("%s" for _position in self.positions), self.positions


class Plan:
    """All that Django works out each time that it runs a queryset, but for the rows."""

    def __init__(self, queryset: Any) -> None:
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, _sql, _alias in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.joins = [
            field for field in queryset.model._meta.fields if field.name in (queryset.query.select_related or ())
        ]
        models = [queryset.model, *(field.related_model for field in self.joins)]
        self.layout = [(model, [field.attname for field in model._meta.concrete_fields]) for model in models]

        whole_rows = [field for model in models for field in model._meta.concrete_fields]
        selected = [getattr(column, "target", None) for column in columns]
        is_plain = selected == whole_rows and not (queryset.query.values_select or queryset._prefetch_related_lookups)
        if not is_plain or any(field.null for field in self.joins):
            raise TypeError("A prepared query loads whole rows, and may select_related only required foreign keys.")

    def run(self, values: list[Any]) -> list[Any]:
        params = [values[each] if isinstance(each, Position) else each for each in self.params]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        return [self.build_instance(row) for row in self.compiler.apply_converters(rows, self.converters)]

    def build_instance(self, row: Sequence[Any]) -> Model:
        instances = []
        start = 0
        for model, names in self.layout:
            instances.append(model.from_db(DEFAULT_DB_ALIAS, names, row[start : start + len(names)]))
            start += len(names)
        for field, related in zip(self.joins, instances[1:], strict=True):
            setattr(instances[0], field.name, related)
        return instances[0]


class PreparedQuery[**P, M: Model]:
    def __init__(self, build: Callable[P, QuerySet[M]]) -> None:
        self.build = build
        self.plan = lru_cache(maxsize=256)(self.compile)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[M]:
        if kwargs:
            raise TypeError("A prepared query takes its arguments by position.")
        if [] in args:
            return []
        return self.plan(tuple(map(shape_of, args))).run(parameters(args))

    def compile(self, shapes: tuple[Any, ...]) -> Plan:
        positions = map(Position, count())
        return Plan(self.build(*(stand_in(shape, positions) for shape in shapes)))  # type: ignore[call-arg]


def prepared[**P, M: Model](build: Callable[P, QuerySet[M]]) -> PreparedQuery[P, M]:
    """Turn a function that returns a queryset into one that returns its rows.

    Integers, strings and lists of them are sent as parameters, so `build` may only filter by them. A model, a tuple, a
    boolean or None may shape the query, which is compiled once for each.
    """
    return PreparedQuery(build)


def shape_of(arg: Any) -> object:
    """What the SQL depends on: for a parameter, only how many values it has."""
    if type(arg) in PARAMETER_TYPES:
        return range(len(arg) if isinstance(arg, list) else 1)
    if isinstance(arg, SHAPING_TYPES):
        return arg
    raise TypeError(f"A prepared query cannot take a {type(arg).__name__}.")


def stand_in(shape: object, positions: Iterator[Position]) -> Any:
    return Placeholder([next(positions) for _value in shape]) if isinstance(shape, range) else shape


def parameters(args: Sequence[Any]) -> list[Any]:
    lists = [arg if isinstance(arg, list) else [arg] for arg in args if type(arg) in PARAMETER_TYPES]
    # No row has an id past 64 bits, and SQLite would refuse to look for one.
    return [-1 if isinstance(value, int) and abs(value) >= 2**63 else value for each in lists for value in each]
