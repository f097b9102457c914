"""What happened is stored as a fact: a kind and typed values. Its sentence is made when it is read."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import structs

from rules.payloads import AnyPayload, Payload
from rules.words import Label, _, lazy, listing


class AnyFact(AnyPayload):
    """The annotation for a fact of any kind. `str` gives its sentence, with no full stop."""

    __slots__ = ()

    @classmethod
    def from_stored(cls, stored: Any) -> Any:
        return Plain(stored) if isinstance(stored, str) else super().from_stored(stored)


class Fact(Payload, AnyFact):
    """A subclass gives a `wording` with a blank for each field, or else its own `sentence`."""

    wording: ClassVar[Label]
    in_recap: ClassVar[bool] = False  # Whether "Previously" tells of it.

    def sentence(self) -> str:
        return self.wording.format(**structs.asdict(self))

    def recap(self) -> str:
        """As the players would recall it."""
        return self.sentence()

    def __str__(self) -> str:
        return self.sentence()


class Plain(Fact, tag="plain"):
    """Text that is never translated: what someone typed, or a sentence from an imported or older log."""

    text: str

    def sentence(self) -> str:
        return self.text


class Named(Fact, tag="named"):
    """A row, with the name that it had at the time. A hidden one is "Someone", until it is `unmasked`."""

    id: int | None
    name: str
    hidden: bool = False

    def sentence(self) -> str:
        return _("Someone") if self.hidden else self.name


class Someone(Fact, tag="someone"):
    wording = lazy("Someone")


class Owned(Fact, tag="owned"):
    owner: Named
    thing: AnyFact
    wording = lazy("{owner}’s {thing}")


class Listed(Fact, tag="listed"):
    items: list[AnyFact]

    def sentence(self) -> str:
        return listing(self.items)


class Sentences(Fact, tag="sentences"):
    items: list[AnyFact]

    def sentence(self) -> str:
        return ". ".join(map(str, self.items))


def listed(items: Iterable[AnyFact]) -> Listed:
    return Listed(list(items))


def in_words(fact: AnyFact, for_gm: bool) -> str:
    """A fact's sentence. Only the GM is told who "Someone" is."""
    return str(unmasked(fact) if for_gm else fact)


def unmasked[T](value: T) -> T:
    """A copy in which the hidden are named, for the GM's eyes."""
    copy: Any = value
    if isinstance(value, Named):
        copy = Named(value.id, value.name)
    elif isinstance(value, Fact):
        copy = type(value)(*map(unmasked, structs.astuple(value)))
    elif isinstance(value, list):
        copy = [unmasked(item) for item in value]
    return copy
