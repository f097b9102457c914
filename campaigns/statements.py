"""The writes that every action makes. Building their SQL through the ORM took a sixth of a roll's time."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from campaigns.models import Campaign, Entry


def execute(sql: str, params: Sequence[Any]) -> Any:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchone() if cursor.description else None


def values(row: models.Model, fields: Iterable[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    row._prepare_related_fields_for_save("save")  # type: ignore[attr-defined]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def raise_revision(campaign_id: int) -> None:
    execute(f'UPDATE "{Campaign._meta.db_table}" SET revision = revision + 1 WHERE id = %s', [campaign_id])


def touch(card_ids: Sequence[int], revision: int) -> None:
    if card_ids:
        blanks = ", ".join(["%s"] * len(card_ids))
        execute(f'UPDATE "{Entry._meta.db_table}" SET touched = %s WHERE id IN ({blanks})', [revision, *card_ids])


@cache
def insertion(model: type[models.Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names, blanks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({blanks}) RETURNING id', fields


def insert(row: models.Model) -> None:
    # A sheet spans two tables, and SQLite before 3.35 has no RETURNING.
    if row._meta.parents or not connections[DEFAULT_DB_ALIAS].features.can_return_columns_from_insert:
        row.save(force_insert=True)
        return
    sql, fields = insertion(type(row))
    (row.pk,) = execute(sql, values(row, fields))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, names: Iterable[str]) -> None:
    changed: list[Any] = [row._meta.get_field(name) for name in names]
    for meta, group in groupby(changed, lambda field: field.model._meta):
        fields = list(group)
        settings = ", ".join(f'"{field.column}" = %s' for field in fields)
        execute(
            f'UPDATE "{meta.db_table}" SET {settings} WHERE "{meta.pk.column}" = %s', [*values(row, fields), row.pk]
        )
