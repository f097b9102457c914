from fractions import Fraction

from django.http import HttpRequest, HttpResponse

from rules.vaesen.odds import chance
from table.vaesen.forms import OddsForm
from table.views.public import odds_page


def chances(dice: int, needed: int) -> dict[str, Fraction]:
    return {"chance": chance(dice, needed), "pushed": chance(dice, needed, pushed=True)}


def page(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "vaesen/odds.html", OddsForm, chances)
