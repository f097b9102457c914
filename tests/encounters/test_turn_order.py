"""Whatever happens in mid-round, nobody is skipped or doubled, and no card is lost."""

import contextlib
from collections import Counter
from random import Random

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns.models import Entry
from campaigns.undo import undo
from encounters import lineup, rounds
from encounters.vaesen import moves
from encounters.vaesen.models import Combatant
from rules import turns
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.turns import Turn
from rules.vaesen import combat
from sheets import cast
from sheets.vaesen.models import Sheet
from table.state import Table
from tests.helpers import dice, fresh

anyone = st.integers(0, 50)


class Fight(RuleBasedStateMachine):
    def __init__(self, gm, thug):
        super().__init__()
        self.gm, self.thug = gm, thug
        self.point, self.dice = transaction.savepoint_create(), RandomDice(Random(0))
        self.encounter = lineup.prepare(self.gm, Combatant, "Jetty")
        self.started = rounds.start(self.gm, Combatant, self.encounter.pk, self.dice).revision

    def teardown(self):
        transaction.savepoint_rollback(self.point)

    @property
    def fight(self):
        return Table(fresh(self.gm.campaign)).fight

    def pick(self, index):
        combatants = self.fight.combatants
        return combatants[index % len(combatants)]

    @rule(count=st.integers(2, 4), share=st.booleans())
    def add(self, count, share):
        lineup.add(self.gm, Combatant, self.encounter.pk, self.thug.pk, self.dice, count=count, share=share)

    @rule(index=anyone)
    def remove(self, index):
        if len(self.fight.combatants) > 1:
            lineup.remove(self.gm, Combatant, self.pick(index).pk)

    @rule(index=anyone, out=st.booleans())
    def defeat(self, index, out):
        lineup.set_out(self.gm, Combatant, self.pick(index).pk, out)

    @rule(index=anyone, draws=st.sampled_from(combat.Draws))
    def redraw(self, index, draws):
        moves.redraw(self.gm, self.pick(index).pk, draws, self.dice)

    @rule(one=anyone, other=anyone)
    def swap(self, one, other):
        before = self.cards()
        with contextlib.suppress(Refusal):
            moves.trade(self.gm, self.pick(one).pk, self.pick(other).pk)
        assert self.cards() == before

    @rule(back=st.integers(0, 3))
    def undo(self, back):
        entries = Entry.objects.filter(revision__gt=self.started, undone=False).exclude(is_undo=True).order_by("-pk")
        for entry in entries[back : back + 1]:
            with contextlib.suppress(Refusal):
                undo(self.gm, entry.pk)

    @rule(times=st.integers(1, 4))
    def next_turn(self, times):
        for _ in range(times):
            fight = self.fight
            now, ready = fight.encounter.round, fight.ready()
            waiting = ready.keys() - {turn.slot for turn in fight.encounter.turns if turn.round == now}
            if ready:
                rounds.step(self.gm, Combatant)
                turn = fresh(self.encounter).turns[-1]
                assert turn.round == (now if waiting else now + 1)
                assert ready[turn.slot] == min(ready[slot] for slot in waiting or ready)

    def cards(self):
        return {card for each in self.fight.combatants for card in each.initiative}

    @invariant()
    def nobody_goes_twice(self):
        assert max(Counter(self.fight.encounter.turns).values()) == 1

    @invariant()
    def each_card_has_one_holder_or_one_group(self):
        combatants = self.fight.combatants
        assert all(len(set(each.initiative)) == len(each.initiative) > 0 for each in combatants)
        for card in self.cards():
            assert len({each.group or -each.pk for each in combatants if card in each.initiative}) == 1


def test_a_fight_in_any_order_of_events(gm, signe, nils):
    thug = cast.create_npc(gm, Sheet, "Thug")
    run_state_machine_as_test(
        lambda: Fight(gm, thug), settings=settings(max_examples=20, stateful_step_count=25, phases=[Phase.generate])
    )


def test_the_deck_holds_ten_and_then_grows():
    assert combat.draw_cards(range(1, 10), "one", dice(1)) == [10]
    assert combat.draw_cards(range(1, 11), "both", dice(2, 1)) == [11, 12]
    assert combat.draw_cards([1], "best", dice(9, 1)) == [2]


@pytest.mark.parametrize(("slow", "fast", "left"), [(0, 0, (1, 2)), (1, 0, (0, 1)), (0, 1, (1, 1)), (0, 2, (0, 0))])
def test_one_slow_and_one_fast_action_or_two_fast(slow, fast, left):
    assert (combat.slow_left(slow, fast), combat.fast_left(slow, fast)) == left


def test_stepping_back_passes_over_those_who_have_left_and_crosses_rounds():
    taken = [Turn(1, 1, 0), Turn(1, 2, 0), Turn(1, 3, 0), Turn(2, 1, 0)]
    present = {(1, 0), (2, 0)}
    assert turns.step_back(taken, present) == taken[:2]
    assert turns.step_back(taken, present, whole_round=True) == taken[:1]
    with pytest.raises(Refusal):
        turns.step_back(taken[:1], present)
