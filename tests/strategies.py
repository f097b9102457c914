"""Awkward values, for fuzzing."""

from copy import deepcopy

from hypothesis import strategies as st

NUMBERS = st.sampled_from([0, 1, 2, 3, -1, 99, 1000, 10**6, 2**31, 2**63, 10**30, -(10**8)])
TEXT = st.text(max_size=6) | st.sampled_from(
    ["", " ", "\0", "\u200b", "²", "٣", "<![ y ]>", "{a}%s", "x" * 301, "\ud83d"]
)
JSON = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXT | st.just(1.5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


def places(data):
    """Every container in a JSON value, with each of its keys."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places(data[key])


@st.composite
def spoiled(draw, whole):
    """The same data with one value changed, most often to another of its type."""
    data = deepcopy(whole)
    container, key = draw(st.randoms(use_true_random=True)).choice(list(places(data)))
    alike = {int: NUMBERS, str: TEXT, bool: st.booleans()}.get(type(container[key]), JSON)
    container[key] = draw(st.one_of(alike, alike, JSON))
    return data
