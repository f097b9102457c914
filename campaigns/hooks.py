from typing import Any

from campaigns.record import Change


class Hooks:
    """For a row that must take others along when a generic action changes it."""

    def on_edit(self, change: Change, field: str, before: Any) -> None:
        """One of its fields has been edited."""

    def on_removal(self, change: Change) -> None:
        """It is about to be removed. Refuse, if something still needs it."""

    def on_undo(self, change: Change) -> None:
        """It has been wound back, or restored. Put right any unlogged bookkeeping."""
