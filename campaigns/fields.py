"""Model fields that several games use."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from django import forms
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import capfirst

from rules import payloads
from rules.clock import moment
from rules.words import _, listing

MOST_SHOWN = 300  # Characters of a text, in History.


def number(label: str, least: int, most: int, default: int = 0) -> models.IntegerField[int, int]:
    return models.IntegerField(label, default=default, validators=[MinValueValidator(least), MaxValueValidator(most)])


def line(label: str, most: int = 80, help_text: str = "") -> models.CharField[str, str]:
    return models.CharField(label, max_length=most, blank=True, help_text=help_text)


def prose(label: str, most: int = 5000, help_text: str = "") -> models.TextField[str, str]:
    return ProseField(label, blank=True, validators=[MaxLengthValidator(most)], help_text=help_text)


class ProseInput(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A plain form sends CRLF where the script sends LF, and that must not count as an edit."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ProseField(models.TextField):
    def formfield(self, *args: Any, **options: Any) -> forms.Field | None:
        options["form_class"] = ProseInput
        return super().formfield(**options)


class SeveralField(models.JSONField):
    """Any number of the offered choices."""

    def __init__(self, *args: Any, offered: Mapping[str, str] | None = None, **options: Any) -> None:
        self.offered = offered or {}
        super().__init__(*args, **options)

    def formfield(self, *args: Any, **options: Any) -> forms.Field:
        label = str(self.verbose_name).capitalize()
        return forms.MultipleChoiceField(
            label=label, choices=list(self.offered.items()), required=False, widget=forms.CheckboxSelectMultiple
        )


class GameTimeField(models.IntegerField):
    """A time on the campaign's clock. It is negative for what a character went through before the campaign began."""


class MomentField(models.PositiveIntegerField):
    """Only the first migrations use this."""


class ReadableEncoder(json.JSONEncoder):
    """Leaves accents as they are, so that the admin's search finds a name."""

    def __init__(self, **options: Any) -> None:
        options["ensure_ascii"] = False
        super().__init__(**options)


class TypedField(models.JSONField):
    """JSON that is loaded as `shape`: see rules/payloads.py. Migrations see a plain JSONField."""

    def __init__(self, *args: Any, shape: Any = Any, **options: Any) -> None:
        self.shape = shape
        options["encoder"] = ReadableEncoder
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return self.to_python(super().from_db_value(value, expression, connection))

    def to_python(self, value: Any) -> Any:
        return None if value is None else payloads.load(value, self.shape)

    def get_prep_value(self, value: Any) -> Any:
        return payloads.dump(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return payloads.dump(self.value_from_object(obj))

    def clone(self) -> Any:
        _name, _path, args, options = self.deconstruct()
        return models.JSONField(*args, **options)


def typed(shape: Any, **options: Any) -> Any:
    return TypedField(shape=shape, editable=False, **options)


def limits_of(field: Any) -> dict[str, int]:
    """By name: min_value, max_value and max_length."""
    return {each.code: each.limit_value for each in field.validators if hasattr(each, "limit_value")}


@cache
def find_field(model: str, name: str) -> Any:
    """The field that the log knows by these names, or None if this version no longer has it."""
    try:
        return apps.get_model(model)._meta.get_field(name)
    except LookupError, FieldDoesNotExist:
        return None


def label(field: Any) -> str:
    return str(capfirst(str(field.verbose_name)))


def show(field: Any, value: Any) -> str:
    """A stored value as History prints it."""
    choices = dict(getattr(field, "offered", None) or getattr(field, "flatchoices", ()))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return listing(choices.get(each, each) for each in value) or _("nothing")
    if value in ("", None):
        return _("nothing")
    if isinstance(field, GameTimeField):
        return moment(value)
    text = str(choices.get(value, value))
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…"
