from fractions import Fraction
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from rules.knack import odds
from rules.knack.forecast import fresh_forecast
from rules.outcomes import Outcomes
from table.knack.forms import OddsForm, WoundOddsForm
from table.views.public import odds_page


class Chart(NamedTuple):
    bars: list[tuple[int, list[Fraction]]]
    active: Outcomes


def chart(modifier: int, resistance: int) -> Chart:
    around = range(resistance - 10, resistance + 16, 2)
    return Chart([(each, [odds.chance(modifier, each)]) for each in around], odds.active(modifier))


def test(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "knack/odds.html", OddsForm, lambda **asked: {"chance": odds.chance(**asked)}, chart)


def recovery(level: int, health: int, healing: int) -> dict[str, Fraction]:
    return {"chance": fresh_forecast(level, health, healing)[-1]}


def wound(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "knack/wound_odds.html", WoundOddsForm, recovery, fresh_forecast)
