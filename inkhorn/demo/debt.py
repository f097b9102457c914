"""The Ferryman's Debt: a small mystery, prepared as a GM would."""

import re
from typing import NamedTuple

from campaigns.actor import Actor
from campaigns.models import JournalPage, PageKind, Row
from story import preparing
from story.models import Step

OVERVIEW = """\
A mystery for one evening. Start it, show [[The pastor’s letter]], and begin at [[Reedby church]].

::: secret
**What happened.** Last autumn the ferryman, Jon Öhlén, rowed a stranger across at night and was not paid. He went back
for his fare, met the smugglers’ boat in the dark, and was run down. They sank his toll bell to keep their landings
quiet. [[The Bell-ringer]] has come up with it, and will ring until the fare is paid.

**How it runs.** Each place has clues. Give one when a player asks the right question or succeeds on a roll. The three
central clues lead to the ritual, so give those even on a failure, at a price. Tick the countdown at each nightfall, or
when the table stalls.

**How it ends.** Someone rows to [[The far shore]] and pays. Or the river comes up, and Reedby is gone by morning.
:::"""

LETTER = """\
> Our ferry crosses by itself at night, and a bell that lies at the bottom of the river is ringing. My people will not
> sleep. Come to Reedby, and come before the new moon.

[[Pastor Lind]]"""

PLACES = {
    "Reedby church": """\
> Half the village is sleeping in the pews. Wet boots stand in rows along the aisle.

::: secret
[[Pastor Lind]] meets them at the door, and sends them to [[The toll house]]. He buried an empty coffin, and is
ashamed. [[Widow Öhlén]] sits apart, and talks only to someone who sits down beside her.
:::""",
    "The toll house": """\
> The door has swollen in its frame. Inside, river water stands an inch deep, although the house is well above the bank.

::: secret
[[The Bell-ringer]] comes here each night to count the toll. Anyone who stays past midnight meets it: **Fear 2**. It
harms nobody who owes nothing. Fresh boot prints lead to [[The jetty]].
:::""",
    "The jetty": """\
> The ferry rocks at its post, wet to the rail. Out in the reeds, someone shutters a lantern.

::: secret
Two smugglers are landing brandy, with wax in their ears. They fight if they are cornered, and talk once one of them is
down. The noise brings [[The Bell-ringer]]: reveal it in the second round.
:::""",
    "The far shore": """\
> There is no landing here, only a flat stone worn hollow, the size of a palm.

::: secret
The crossing takes a Force test; on a failure the bell strikes once on the way. Tick the ritual as they do each step.
When it is done the bell stops in mid-stroke, and by morning Jon Öhlén’s body lies on the stone, quite dry.
:::""",
}


class Clue(NamedTuple):
    name: str
    at: str
    skill: str
    text: str
    central: bool = False


CLUES = [
    Clue("The empty coffin", "Pastor Lind", "observation", "The pastor buried stones. The ferryman was never found."),
    Clue("His last words", "Widow Öhlén", "", "“One of them has not paid, and I am going back for it.”", central=True),
    Clue("Wet coins", "The toll house", "investigation", "Nine coins in the toll box, all still dripping."),
    Clue(
        "The ferryman’s ledger",
        "The toll house",
        "investigation",
        "Ten crossings on his last night. The last line is still wet:\n\n> *One crossing, unpaid. Two öre.*",
        central=True,
    ),
    Clue(
        "A rhyme on the bell rope",
        "The toll house",
        "learning",
        "In an old spelling: *Row him over, name him true, pay the stone before the third.*",
        central=True,
    ),
    Clue(
        "Green paint", "The jetty", "vigilance", "The ferry’s side is stove in, and streaked with a green boat’s paint."
    ),
    Clue("A confession", "Smuggler", "", "“We never saw him. We only sank the bell so that it would stop.”"),
]
STEPS = {
    Step.Kind.COUNTDOWN: ["The bell rings by itself", "The ferry drifts in, empty", "A child walks to the water"],
    Step.Kind.CATASTROPHE: ["The river takes the village"],
    Step.Kind.RITUAL: ["Row the ferry across at night", "Call Jon Öhlén by name", "Lay two öre on the stone"],
}
# Who and what is at each place.
PARTS = {
    "Reedby church": ["Pastor Lind", "Widow Öhlén"],
    "The toll house": ["The Bell-ringer"],
    "The jetty": ["Smuggler", "On the jetty"],
    "The far shore": ["The Bell-ringer", "Out on the water"],
}


def prepare(gm: Actor, title: str, parts: list[Row]) -> dict[str, JournalPage]:
    """Returns its pages by name."""
    mystery = preparing.add_mystery(gm, title, unwrapped(OVERVIEW))
    pages = [mystery, preparing.add_page(gm, mystery.pk, PageKind.PAGE, "The pastor’s letter", unwrapped(LETTER))]
    pages += [
        preparing.add_page(gm, mystery.pk, PageKind.PLACE, name, unwrapped(text)) for name, text in PLACES.items()
    ]
    by_name: dict[str, Row] = {str(row): row for row in (*pages, *parts)}
    for place, names in PARTS.items():
        for name in names:
            preparing.add_part(gm, by_name[place].pk, by_name[name])
    for clue in CLUES:
        pages.append(preparing.add_page(gm, mystery.pk, PageKind.CLUE, clue.name, clue.text))
        preparing.lay_clue(gm, pages[-1].pk, by_name[clue.at], clue.skill)
        preparing.mark_central(gm, pages[-1].pk, clue.central)
    for kind, steps in STEPS.items():
        for step in steps:
            preparing.add_step(gm, mystery.pk, kind, step)
    return {page.name: page for page in pages}


def unwrapped(text: str) -> str:
    """A page keeps its line breaks, and those above are only to fit this file."""
    return re.sub(r"(?<=[^\n:])(?<!secret)\n(?:> )?(?=[^\n:])", " ", text)
