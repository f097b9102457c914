import pytest

from encounters import lineup, rounds
from encounters.vaesen.models import Combatant
from sheets import cast
from sheets.vaesen.models import Sheet
from tests.helpers import dice


@pytest.fixture
def thug(gm):
    return cast.create_npc(gm, Sheet, "Thug", physical_toughness=2)


@pytest.fixture
def fight(gm, signe, nils, thug):
    """Signe holds card 1, Nils 2 and the thug 3, all on the shore."""
    encounter = lineup.prepare(gm, Combatant, "Jetty", "Shore, Jetty, Water")
    lineup.add(gm, Combatant, encounter.pk, thug.pk, dice())
    rounds.start(gm, Combatant, encounter.pk, dice(1, 1, 1))
    return encounter
