"""Typed values that are stored as JSON, each under the name of its kind. Subclassing with a `tag` registers a kind."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec


class AnyPayload:
    """The annotation for a value of any kind. Its stored `kind` says which class to build."""

    __slots__ = ()

    @classmethod
    def from_stored(cls, stored: Any) -> Any:
        return load(stored, payload_class(stored["kind"]))


class Payload(msgspec.Struct, AnyPayload, tag_field="kind", omit_defaults=True):
    """Once released, a kind keeps its tag, and a field that is added to it needs a default."""


def subclasses(base: type[Payload] = Payload) -> Iterator[type[Payload]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


@cache
def payload_class(kind: str) -> type[Payload]:
    (found,) = {each for each in subclasses() if each.__struct_config__.tag == kind}
    return found


def load(stored: Any, shape: Any) -> Any:
    """Turn plain JSON values into this type. A class that msgspec does not know is asked for `from_stored`."""
    return msgspec.convert(stored, shape, dec_hook=lambda custom, value: custom.from_stored(value))


def dump(value: Any) -> Any:
    """Turn a typed value into plain JSON values. A class that msgspec does not know is asked for `to_stored`."""
    return msgspec.to_builtins(value, enc_hook=lambda custom: custom.to_stored())
