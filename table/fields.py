"""How a model field is shown for editing in place, and how what was typed is read."""

from functools import cache
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.http import QueryDict

from campaigns.edits import label
from campaigns.fields import limits_of
from campaigns.wording import plainly
from rules.refusal import Refusal


class Control(NamedTuple):
    kind: str
    label: str
    hint: str
    limits: dict[str, int]
    choices: list[tuple[str, str]]


KINDS = {
    forms.Textarea: "prose",
    forms.NumberInput: "number",
    forms.CheckboxInput: "switch",
    forms.Select: "one",
    forms.CheckboxSelectMultiple: "several",
}


def control_for(row: models.Model, name: str) -> Control:
    return control(row._meta.get_field(name))


@cache
def control(field: Any) -> Control:
    reader = form_field(field)
    kind = KINDS.get(type(reader.widget), "line")
    return Control(kind, label(field), str(field.help_text), limits_of(field), list(getattr(reader, "choices", [])))


@cache
def form_field(field: Any) -> forms.Field:
    return field.formfield()


def read(model: type[models.Model], name: str, posted: QueryDict) -> Any:
    reader = form_field(model._meta.get_field(name))
    try:
        return reader.clean(reader.widget.value_from_datadict(posted, {}, "value"))
    except ValidationError as error:
        raise Refusal(plainly(reader.label, error)) from error
