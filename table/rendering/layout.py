"""What a live page is made of."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from campaigns.actor import Actor

ANY_CHARACTER = "character:*"
THIS_CHARACTER = "character:{subject}"
# These two are not part of THIS_CHARACTER, so a region that shows them must name them.
ITS_MARKS = "character:{subject}:marks"
ITS_PROSE = "prose:{subject}"

# Makes all that a macro is given, beside the viewer. It takes the table, the page's subject and the viewer.
View = Callable[[Any, Any, Actor], Any]


def nothing(table: Any, subject: Any, viewer: Actor) -> None:
    return None


def always(subject: Any) -> bool:
    return True


class Region(NamedTuple):
    """A macro, its view, and the topics whose changes redraw it. `{subject}` is filled in from the page."""

    template: str
    name: str
    view: View = nothing
    topics: tuple[str, ...] = ()
    applies: Callable[[Any], bool] = always  # Whether a page about this subject has it.


class Tab(NamedTuple):
    label: str
    view: View
    topics: tuple[str, ...] = ()  # Beside THIS_CHARACTER.
    foe_label: str = ""  # An NPC has a stat block instead of tabs, and this is a heading where it is edited.


class Layout(NamedTuple):
    template: str
    regions: Sequence[Region] = ()
    subject: View = nothing  # Loads what the page is about, from the `Page`. It raises Http404 to keep someone out.
    view: View = nothing  # For the page's own template.
    public: bool = False  # Drawn with only what every player may see, whoever opens it.
