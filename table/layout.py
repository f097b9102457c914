"""What a live page is made of."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from campaigns.actor import Actor

if TYPE_CHECKING:
    from table.pages import Page
    from table.state import Table

ANY_CHARACTER = "character:*"
THIS_CHARACTER = "character:{subject}"
# These two are not part of THIS_CHARACTER, so a region that shows them must name them.
ITS_MARKS = "character:{subject}:marks"
ITS_PROSE = "prose:{subject}"


class Region(NamedTuple):
    """A macro, and the topics whose changes redraw it. `{game}` and `{subject}` are filled in from the page."""

    template: str
    name: str
    topics: tuple[str, ...] = ()


class Tab(NamedTuple):
    label: str
    topics: tuple[str, ...] = ()  # Beside THIS_CHARACTER.


class Layout(NamedTuple):
    template: str
    regions: Sequence[Region] = ()
    # What the macros are given beside the viewer and the table. It raises Http404 for one who may not see the page.
    context: Callable[["Table", Actor, "Page"], dict[str, Any]] = lambda table, viewer, page: {}
    public: bool = False  # Drawn with only what every player may see, whoever opens it.
