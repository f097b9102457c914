"""Model fields that several games use."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models


def number(label: str, least: int, most: int, default: int = 0) -> "models.IntegerField[int, int]":
    return models.IntegerField(label, default=default, validators=[MinValueValidator(least), MaxValueValidator(most)])


def line(label: str, most: int = 80, help_text: str = "") -> "models.CharField[str, str]":
    return models.CharField(label, max_length=most, blank=True, help_text=help_text)


def prose(label: str, most: int = 5000, help_text: str = "") -> "models.TextField[str, str]":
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


class MomentField(models.PositiveIntegerField):
    """A time on the campaign's clock."""


def limits_of(field: Any) -> dict[str, int]:
    """By name: min_value, max_value and max_length."""
    return {each.code: each.limit_value for each in field.validators if hasattr(each, "limit_value")}
