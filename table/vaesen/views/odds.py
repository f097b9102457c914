from fractions import Fraction

from django.http import HttpRequest, HttpResponse

from rules import words
from rules.vaesen.odds import chance
from table.vaesen.forms import OddsForm
from table.views.public import odds_page


def chances(dice: int, needed: int) -> dict[str, Fraction]:
    return {"chance": chance(dice, needed), "pushed": chance(dice, needed, pushed=True)}


def chart(dice: int, needed: int) -> list[tuple[str, list[Fraction]]]:
    """The chances of a dozen pools around this one."""
    first = max(1, dice - 9)
    return [(words.dice(count), list(chances(count, needed).values())) for count in range(first, first + 12)]


def page(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "vaesen/odds.html", OddsForm, chances, chart)
