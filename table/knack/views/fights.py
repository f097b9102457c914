from django.http import HttpRequest

from campaigns.actor import Actor
from encounters.knack import exchanges
from rules.dice import RandomDice
from sheets.knack import rolls
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes
from table.forms.parsing import cleaned
from table.forms.shared import MaybePickForm
from table.knack.forms import read_dice
from table.views.web import action


@action
def move(request: HttpRequest, actor: Actor, combatant_id: int, steps: int) -> None:
    exchanges.move(actor, combatant_id, steps)


@action
def pair(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    exchanges.pair(actor, combatant_id, cleaned(MaybePickForm, request.POST)["pick"])


@action
def strike(request: HttpRequest, actor: Actor, sheet_id: int, opponent_id: int) -> None:
    sheet = actor.own(Sheet, sheet_id)
    stakes = Stakes(opponent=opponent_id, combat=True, one_sided=sheet.fights_afar)
    rolls.roll_test(actor, sheet_id, sheet.fighting_setup(), stakes, read_dice(request.POST))


@action
def resolve_npcs(request: HttpRequest, actor: Actor) -> None:
    exchanges.resolve_npcs(actor, RandomDice())
