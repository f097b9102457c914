"""How a model field is shown for editing in place, and how what was typed is read."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.http import QueryDict

from campaigns.edits import version
from campaigns.fields import label, limits_of
from campaigns.models import Row
from campaigns.wording import plainly
from rules.refusal import Refusal

KINDS = {
    forms.Textarea: "prose",
    forms.NumberInput: "number",
    forms.CheckboxInput: "switch",
    forms.Select: "one",
    forms.CheckboxSelectMultiple: "several",
}


@dataclass(frozen=True)
class FieldView:
    """One field of one row, which saves itself."""

    model: str
    pk: int
    name: str
    id: str
    kind: str
    label: str
    title: str  # What a rescued draft of it is called.
    hint: str
    value: Any
    version: str
    limits: dict[str, int]
    choices: list[tuple[str, str]]


def editable(row: Row, name: str, caption: str = "") -> FieldView:
    field: Any = row._meta.get_field(name)
    reader = form_field(field)
    value = getattr(row, name)
    return FieldView(
        model=row._meta.label_lower,
        pk=row.pk,
        name=name,
        id=f"{row._meta.model_name}-{row.pk}-{name}",
        kind=KINDS.get(type(reader.widget), "line"),
        label=caption or label(field),
        title=f"{row}: {label(field)}",
        hint=field.help_text,
        value=value,
        version=version(value),
        limits=limits_of(field),
        choices=[(key, text) for key, text in getattr(reader, "choices", []) if is_on_offer(row, field, key)],
    )


def is_on_offer(row: Row, field: Any, choice: str) -> bool:
    return bool(choice or field.blank) and row.allows(field.name, choice)


def editables(row: Row, *names: str) -> list[FieldView]:
    return [editable(row, name) for name in names]


@cache
def form_field(field: Any) -> forms.Field:
    return field.formfield()


def read(model: type[models.Model], name: str, posted: QueryDict) -> Any:
    field = model._meta.get_field(name)
    reader = form_field(field)
    try:
        return reader.clean(reader.widget.value_from_datadict(posted, {}, "value"))
    except ValidationError as error:
        raise Refusal(plainly(label(field), error)) from error
