"""Form fields that several apps use."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from rules.words import _, lazy


class SignedField(forms.IntegerField):
    def to_python(self, value: Any) -> Any:
        """Pages print a real minus sign, and people paste it back."""
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**62, **options)


class IdsField(forms.TypedMultipleChoiceField):
    """Rows picked by id. The action checks whose they are."""

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=int, **options)

    def validate(self, value: list[str]) -> None:
        if self.required and not value:
            raise forms.ValidationError(_("Pick at least one."))
        super().validate(value)

    def valid_value(self, value: str) -> bool:
        return value.isdecimal() and len(value) < 18


class TicksField(forms.MultipleChoiceField):
    """The values of ticked boxes, whose choices depend on the sheet. The action checks what they mean."""

    def __init__(self, most: int = 250) -> None:
        super().__init__(required=False, validators=[MaxLengthValidator(most, lazy("Too many are ticked."))])

    def valid_value(self, value: str) -> bool:
        return len(value) <= 80


class LinesField(forms.CharField):
    """A short list, typed one to a line."""

    widget = forms.Textarea({"rows": 5})
    MOST = 20
    LONGEST = 200

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        if len(lines) > self.MOST or any(len(line) > self.LONGEST for line in lines):
            message = _("That takes up to {most} lines, of {n} characters each.", most=self.MOST, n=self.LONGEST)
            raise forms.ValidationError(message)
        return lines
