from django.http import HttpRequest, HttpResponse

from rules.knack.odds import chance
from table.knack.forms import OddsForm, WoundOddsForm
from table.knack.preview import fresh_forecast
from table.views.public import odds_page


def test(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "knack/odds.html", OddsForm, lambda **asked: {"chance": chance(**asked)})


def wound(request: HttpRequest) -> HttpResponse:
    return odds_page(
        request, "knack/wound_odds.html", WoundOddsForm, lambda **asked: {"chance": fresh_forecast(**asked)[-1]}
    )
