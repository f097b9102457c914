"""Game time, in minutes."""

from rules.refusal import Refusal
from rules.words import _, listing, ngettext

HOUR = 60
DAY = 24 * HOUR
LONGEST_ADVANCE = 3660 * DAY
END_OF_TIME = 200 * 366 * DAY


def check_advance(now: int, minutes: int) -> None:
    if not 0 < minutes <= LONGEST_ADVANCE:
        raise Refusal(_("The clock moves forward by one minute to ten years at a time."))
    if now + minutes > END_OF_TIME:
        raise Refusal(_("The clock stops after 200 years."))


def day_of(minutes: int) -> int:
    return minutes // DAY + 1


def moment(minutes: int) -> str:
    if minutes < 0:  # A character can bring a past into a younger campaign.
        return _("{span} before Day 1", span=span(-minutes))
    return _("Day {day}, {hour:02}:{minute:02}", day=day_of(minutes), hour=minutes % DAY // HOUR, minute=minutes % HOUR)


def span(minutes: int) -> str:
    days = minutes // DAY
    hours = minutes % DAY // HOUR
    rest = minutes % HOUR
    parts = [
        days and ngettext("{n} day", "{n} days", days),
        hours and ngettext("{n} hour", "{n} hours", hours),
        rest and ngettext("{n} minute", "{n} minutes", rest),
    ]
    return listing(filter(None, parts))
