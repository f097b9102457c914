"""A foe's numbers as one line: "Physique 3, Precision 2, Force 2, Toughness 2/1"."""

import re
from collections.abc import Mapping

from rules.refusal import Refusal
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _, fold, lazy

OF_A_VAESEN = ("might", "body_control", "magic", "manipulation")
OF_A_PERSON = (*ATTRIBUTES, *SKILLS, "magic")
ONLY_A_VAESEN_HAS = frozenset({"might", "body_control", "fear_first"})
# Each takes one number for both, or two with a slash between.
PAIRS = {
    lazy("Toughness"): ("physical_toughness", "mental_toughness"),
    lazy("Fear"): ("fear_first", "fear_later"),
}
HALVES = {lazy("Physical Toughness"): ("physical_toughness",), lazy("Mental Toughness"): ("mental_toughness",)}
UNSAID = (
    dict.fromkeys([*OF_A_PERSON, *OF_A_VAESEN, "fear_first", "fear_later"], 0)
    | dict.fromkeys(ATTRIBUTES, 2)
    | {"physical_toughness": 1, "mental_toughness": 1}
)
PART = re.compile(r"([^\W\d][^\d]{0,40}?)[ :=]*([0-9]{1,3})(?: ?/ ?([0-9]{1,3}))?")
BETWEEN = re.compile(r"[\s,;.•·|]*")


def fields_by_name() -> dict[str, tuple[str, ...]]:
    named = {RATINGS[key]: (key,) for key in (*OF_A_PERSON, *OF_A_VAESEN)} | HALVES | PAIRS
    return {fold(str(name)).replace(" ", ""): fields for name, fields in named.items()}


def parse(text: str) -> dict[str, int]:
    """Every number of a foe's, with the usual value for what the line leaves out, and `is_vaesen`."""
    line = fold(text)
    if rest := BETWEEN.sub(" ", PART.sub("", line)).strip():
        raise Refusal(_("“{text}” needs a name and a number, such as Physique 3.", text="".join(rest.split())[:40]))
    said: dict[str, int] = {}
    for name, first, second in PART.findall(line):
        fields = fields_by_name().get(re.sub(r"[\s_-]|^skills?:", "", name), ())
        if not fields or (second and len(fields) == 1):
            raise Refusal(_("“{text}” is no attribute, skill, Toughness or Fear with its number.", text=name.strip()))
        if said.keys() & fields:
            raise Refusal(_("“{text}” is given twice.", text=name.strip()))
        said |= dict(zip(fields, (int(first), int(second or first)), strict=False))
    is_vaesen = not ONLY_A_VAESEN_HAS.isdisjoint(said)
    if is_vaesen and said.keys() - {*OF_A_VAESEN, "fear_first", "fear_later"}:
        raise Refusal(_("A vaesen has only Might, Body Control, Magic, Manipulation and Fear."))
    return UNSAID | said | {"is_vaesen": is_vaesen}


def write(numbers: Mapping[str, int], is_vaesen: bool) -> str:
    keys = OF_A_VAESEN if is_vaesen else [key for key in OF_A_PERSON if numbers[key] or key in ATTRIBUTES]
    name, (first, second) = list(PAIRS.items())[is_vaesen]
    return ", ".join(
        [*(f"{RATINGS[key]} {numbers[key]}" for key in keys), f"{name} {numbers[first]}/{numbers[second]}"]
    )
