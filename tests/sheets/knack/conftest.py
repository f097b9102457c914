import pytest

from sheets import cast
from sheets.knack import traits
from sheets.knack.models import Sheet
from tests.factories import KnackSheetFactory


@pytest.fixture
def game():
    return "knack"


def character(actor, name, skills, health=2):
    sheet = KnackSheetFactory(campaign=actor.campaign, player=actor.user, name=name, health=health)
    traits.add_ratings(actor, sheet.pk, "skill", skills)
    return sheet


@pytest.fixture
def marit(player):
    return character(player, "Marit Voss", "Sword +4, Ride +3")


@pytest.fixture
def edda(friend):
    return character(friend, "Edda Marsh", "Sword +1, Ride +6, Healing +7")


@pytest.fixture
def bandit(gm):
    return cast.create_npc(gm, Sheet, "Toll bandit", quick=True, combat=37, health=1, hidden=False)
