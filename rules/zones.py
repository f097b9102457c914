"""Zones are typed as one line, with commas between. A combatant stands at a position in it, whatever that is called."""


def slots(text: str) -> list[str]:
    """Every position, blank ones too: a name is blank for a moment while it is being typed afresh."""
    return [name.strip() for name in text.split(",")]


def names(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, slots(text))))


def name_at(text: str, position: int) -> str:
    """Anyone at a position that has no name stands in the first zone."""
    named = slots(text)[position : position + 1]
    return next(filter(None, [*named, *names(text)]), "")


def follow(position: int, before: str, after: str) -> int:
    """Where a position is after an edit. It follows its name when zones are added, removed or put in another order."""
    old = slots(before)
    new = slots(after)
    if len(old) == len(new) and sorted(old) != sorted(new):
        return position  # A zone is being renamed.
    name = old[position] if position < len(old) else ""
    if name and name in new:
        return new.index(name)
    # A position with no name waits for one while the line is typed afresh, but not while other zones shift past it.
    have_shifted = any(each in new and new.index(each) != old.index(each) for each in names(before))
    return 0 if have_shifted else position
