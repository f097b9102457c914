"""Reading what a request sent. Bad input becomes a refusal that names the field."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from campaigns.wording import plainly
from rules.refusal import Refusal


def cleaned(form_class: Callable[..., forms.BaseForm], data: Mapping[str, Any], **options: Any) -> dict[str, Any]:
    form = form_class(data, **options)
    for name, errors in form.errors.items():
        raise Refusal(plainly(form.fields[name].label if name in form.fields else "", errors.as_data()[0]))
    return form.cleaned_data
