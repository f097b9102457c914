"""Django's validation errors, as a player would be told."""

from django.core.exceptions import ValidationError

from rules.words import _, lazy

SENTENCES = {
    "required": lazy("{label} cannot be left empty."),
    "min_value": lazy("{label} must be {limit_value} or more."),
    "max_value": lazy("{label} can be {limit_value} at most."),
    "max_length": lazy("{label} can hold {limit_value:,} characters, and that is {show_value:,}."),
    "invalid_choice": lazy("That choice is not on offer. Reload the page."),
}


def plainly(label: object, errors: ValidationError) -> str:
    error = errors.error_list[0]
    if error.code in SENTENCES:
        return SENTENCES[error.code].format(label=label or _("That"), **error.params or {})
    return f"{label}: {error.messages[0]}" if label else error.messages[0]
