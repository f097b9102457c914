"""The kinds of card on which characters roll, in any game."""

from typing import ClassVar

from campaigns.contents import Content
from rules.facts import AnyFact


class RollCard(Content):
    has_rows: ClassVar[bool] = True


class SingleTest(RollCard, tag="card.single_test"):
    """One character's own test. Its roll is the card's heading."""


class SeveralRolls(RollCard, tag="card.several_rolls"):
    """Rolls that depend on each other, such as both sides of an opposed test."""


class Request(RollCard, tag="card.request"):
    """The GM has asked several characters for one test."""

    title: AnyFact
    answered_apart: ClassVar[bool] = True
