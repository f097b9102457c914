"""One form for any game's house rules. It serves the settings, imported files and the odds pages."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from campaigns.form_fields import LinesField, SignedField
from rules.house import HouseRules, Rule, Stored
from rules.words import _, dotted

ANSWERS = dict.fromkeys(["on", "yes", "true", "1"], True) | dict.fromkeys(["", "off", "no", "false", "0"], False)


class SwitchInput(forms.CheckboxInput):
    """Django takes any word but "false" for a tick, and these are typed in addresses too."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return ANSWERS.get(str(data.get(name, "")).lower())


class SwitchField(forms.BooleanField):
    widget = SwitchInput

    def to_python(self, value: Any) -> bool:
        if value is None:
            raise forms.ValidationError(_("Give on or off."))
        return bool(value)


class NamesField(forms.CharField):
    """A short list, typed with commas between."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        return [name.strip() for name in re.split("[,;]", super().clean(value)) if name.strip()]


class NumbersField(NamesField):
    def clean(self, value: Any) -> list[int]:
        places = [place for name in super().clean(value) for place in name.split()]
        if not all(re.fullmatch(r"\+?[0-9]{1,2}", place) for place in places):
            raise forms.ValidationError(_("Give whole numbers from 0 to 99, such as 4, 3, 2, 1."))
        return [int(place) for place in places] or self.initial


def field_for(rule: Rule, usual: Stored) -> forms.Field:
    options: dict[str, Any] = {"label": rule.label, "initial": usual, "help_text": rule.about, "required": False}
    if not (isinstance(usual, bool) or rule.by_line):
        options["help_text"] = dotted([rule.about, _("Usually: {value}", value=rule.written(usual))])
    match usual:
        case bool():
            return SwitchField(**options)
        case int():
            return SignedField(min_value=rule.least, max_value=rule.most, **options)
        case str():
            return forms.ChoiceField(choices=list(rule.choices.items()), **options)
        case [int(), *_others]:
            return NumbersField(max_length=100, **options)
        case _:
            return LinesField(**options) if rule.by_line else NamesField(max_length=1000, **options)


class HouseRulesForm(forms.Form):
    """A number or a choice that is left empty is as usual. Its cleaned data is what a campaign stores."""

    def __init__(
        self, rules: type[HouseRules], data: Any = None, only: Collection[str] | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.rules = rules
        self.usual = rules().stored()
        for name, rule in rules.described().items():
            if only is None or name in only:
                self.fields[name] = field_for(rule, self.usual[name])

    def clean(self) -> dict[str, Any]:
        chosen = {name: self.usual[name] if value in (None, "") else value for name, value in self.cleaned_data.items()}
        self.cleaned_data = chosen
        clashes = {} if self.errors else self.rules.of(chosen).clashes()
        for name, message in clashes.items():
            if name in self.fields:
                self.add_error(name, message)
        return chosen
