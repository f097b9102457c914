"""What a prompt asks. Each game adds its own kinds."""

from enum import StrEnum
from typing import Any, ClassVar

from rules.payloads import Payload
from rules.words import Label, lazy


class Question(Payload):
    withdrawal: ClassVar[Label] = lazy("Withdraw")  # The label of the GM's button.

    @property
    def label(self) -> str:
        """What is waited for, in a few words."""
        raise NotImplementedError

    def label_for(self, sheet: Any) -> str:
        """The same, for a kind that needs the sheet to say it well."""
        return self.label


class Reason(StrEnum):
    """Why a test is waiting."""

    OWN = "own"  # Its roller wants help.
    REQUEST = "request"  # The GM has asked for it.
    REPLY = "reply"  # It answers another character's roll.
    APPROVAL = "approval"  # Rolling it approves the other side's goal.


class WaitingTest(Question):
    """A test that is set up, but not yet thrown. Each game gives the types of its setup and stakes."""

    reason: Reason
    setup: Any
    stakes: Any
