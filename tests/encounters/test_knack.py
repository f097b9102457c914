import pytest

from campaigns.models import Entry
from encounters import lineup, rounds
from encounters.knack import exchanges
from encounters.knack.models import Combatant
from rules.refusal import Refusal
from sheets import cast
from sheets.knack.models import Sheet
from sheets.models import Prompt
from tests.factories import KnackSheetFactory
from tests.helpers import Visitor, dice, fresh


@pytest.fixture
def game():
    return "knack"


@pytest.fixture
def fighters(gm, player):
    KnackSheetFactory(campaign=gm.campaign, player=player.user, name="Marit Voss")
    encounter = lineup.prepare(gm, Combatant, "Causeway")
    for name, quick, lurks in (
        ("Guard", True, False),
        ("Bandit", False, False),
        ("Spy", True, True),
        ("Hound", True, True),
    ):
        lineup.add(gm, Combatant, encounter.pk, cast.create_npc(gm, Sheet, name, quick=quick).pk, dice(), lurks=lurks)
    rounds.start(gm, Combatant, encounter.pk, dice())
    return list(Combatant.objects.order_by("number"))


def test_the_gm_orders_the_list_without_giving_anyone_a_second_turn(gm, fighters):
    marit, guard, bandit, *_ = fighters
    exchanges.move(gm, bandit.pk, -1)
    exchanges.move(gm, marit.pk, 1)
    for _ in range(4):
        rounds.step(gm, Combatant)
    assert [turn.number for turn in fresh(marit.encounter).turns[:5]] == [
        marit.number,
        bandit.number,
        guard.number,
        4,
        5,
    ]


def test_pairing_is_mutual_when_the_other_is_free_and_never_with_the_unseen(gm, player, fighters):
    marit, guard, bandit, spy, _ = fighters
    exchanges.pair(player, marit.pk, guard.character_id)
    exchanges.pair(gm, bandit.pk, guard.character_id)
    assert fresh(guard).opponent_id == marit.character_id
    assert Visitor(player).post("knack:pair", marit.pk, pick=spy.character_id).status_code == 404
    exchanges.pair(gm, guard.pk, spy.character_id)
    assert "Spy" not in Visitor(player).open("fight").text


def test_one_tap_resolves_each_exchange_between_npcs_once(gm, player, fighters):
    _, guard, bandit, spy, hound = fighters
    with pytest.raises(Refusal):
        exchanges.resolve_npcs(gm, dice())
    exchanges.pair(gm, guard.pk, bandit.character_id)
    exchanges.pair(gm, spy.pk, hound.character_id)
    cards = exchanges.resolve_npcs(gm, dice(9, 9, 1, 1, 1, 1, 5, 5, 5, 5))
    assert ([card.public for card in cards], Prompt.objects.count()) == ([True, False], 0)
    assert Sheet.objects.get(name="Bandit").is_down
    for _ in range(2):
        Visitor(gm).post("knack:exchanges", key="once")
    assert Entry.objects.filter(content__kind="card.several_rolls").count() == 3
