"""What can be done now. An offer is computed each time: pages draw it, and the action asks again under the lock."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.forms import Form

from rules.refusal import Refusal
from rules.words import _

PRIMARY = "button primary"
DANGER = "button harm"
LINK = "text"
PILL = "pill"  # It rolls.
MARK = "mark"  # One box of a track.


@dataclass(frozen=True)
class Button:
    """With neither an action nor a tray, it is drawn as a label that cannot be pressed."""

    label: str
    action: str = ""  # The route that does it.
    args: tuple[object, ...] = ()
    sends: Mapping[str, object] = field(default_factory=dict)  # One name and its value.
    tray: str = ""  # The route of a tray that asks for the rest first. It takes the same `args`.
    style: str = "button"
    described: str = ""  # Its name for a screen reader, where the label is not enough.
    icon: str = ""  # Before the label. It is a symbol in static/vendor/icons.svg.
    figure: str = ""  # A large number after the label, such as a pool's dice.
    detail: str = ""  # Small print after that.
    query: Mapping[str, object] = field(default_factory=dict)  # Further values, which go in the address.
    confirm: str = ""  # A question to ask first.
    key: str = ""  # Its keyboard shortcut.
    pressed: bool | None = None  # For one of a set, whether it is the chosen one.
    checked: bool | None = None  # For a switch, whether it is on.


@dataclass(frozen=True)
class Offer:
    """A row of buttons. With a form, those that lead where the first does send its fields too."""

    buttons: Sequence[Button]
    caption: str = ""
    warning: str = ""
    form: Form | None = None
    style: str = ""
    folded_under: str = ""  # A label, for what is seldom wanted.
    group: str = ""  # The row's name for a screen reader.
    resets: bool = False  # Its form is emptied once it has been sent.
    stays: bool = False  # Its tray stays open.


def switch(
    label: str, action: str, args: tuple[object, ...], is_on: bool, style: str = "switch", described: str = ""
) -> Button:
    """A request says "set on" or "set off", and never "toggle"."""
    return Button(
        label, action, args, {"on": "false" if is_on else "true"}, style=style, described=described, checked=is_on
    )


def only_if(is_live: bool, button: Button) -> Button:
    """The button, or for someone who may only look, its label."""
    return button if is_live else replace(button, action="", tray="")


def with_buttons(offers: list[Offer], more: list[Button]) -> list[Offer]:
    """These offers, with more buttons at the end of the first row."""
    first, *rest = offers or [Offer([])]
    return [replace(first, buttons=[*first.buttons, *more]), *rest]


def require(
    offers: Iterable[Offer], action: str, *args: object, sends: Mapping[str, object] | None = None, otherwise: str = ""
) -> None:
    """Refuse an action that is not on offer. With `args` or `sends`, it must be on offer for just those."""
    buttons = (button for offer in offers for button in offer.buttons if button.action == action)
    if not any(args in ((), button.args) and sends in (None, button.sends) for button in buttons):
        raise Refusal(otherwise or _("That is no longer on offer."))
