"""Buying from the library. A thing costs its availability: in successes on a Resources roll first, then in Capital."""

from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.offers import Button, Offer, only_if, require
from campaigns.record import record
from rules.facts import Fact, Named
from rules.vaesen.skills import RESOURCES
from rules.words import _, dotted, ngettext
from sheets.models import Character
from sheets.shelves import seen_rows
from sheets.vaesen.models import Item, Roll, Sheet
from sheets.vaesen.models.item import CARRIED


class Bought(Fact, tag="vaesen.shopped"):
    who: Named
    thing: Named
    capital: int

    def sentence(self) -> str:
        if self.capital:
            return _("{who} bought {thing}, with {n} Capital", who=self.who, thing=self.thing, n=self.capital)
        return _("{who} bought {thing}", who=self.who, thing=self.thing)


class Purse(NamedTuple):
    sheet: Sheet
    roll: Roll | None  # Their latest, if it was on Resources today.

    @property
    def successes(self) -> int:
        return max(0, self.roll.successes - self.roll.spent) if self.roll else 0

    def price(self, thing: Item) -> tuple[int, int]:
        """In successes, and in Capital."""
        successes = min(self.successes, thing.availability)
        return successes, thing.availability - successes


def purse_of(viewer: Actor, sheet: Sheet) -> Purse:
    roll = Roll.objects.of(viewer).filter(pk=sheet.latest_roll or 0, test_key=RESOURCES.key).first()
    if roll:
        roll.campaign = viewer.campaign
    return Purse(sheet, roll if roll and roll.is_from_today else None)


def for_sale(viewer: Actor) -> QuerySet[Item]:
    """What players can see, whoever shops."""
    goods = seen_rows(viewer.as_onlooker(), Item).filter(sheet=None, kind__in=CARRIED, availability__gt=0)
    return goods.order_by("availability", "name")


def purchase(purse: Purse, thing: Item) -> Button:
    """It names the Capital that it costs, so that a stale button never spends more."""
    successes, capital = purse.price(thing)
    price = [
        ngettext("{n} success", "{n} successes", successes) if successes else "",
        _("{n} Capital", n=capital) if capital else "",
    ]
    described = _("Buy {price}: {thing}", price=dotted(price), thing=thing.name)
    args = (purse.sheet.pk, thing.pk)
    button = Button(_("Buy"), "vaesen:purchase", args, {"capital": capital}, detail=dotted(price), described=described)
    return only_if(capital <= purse.sheet.capital, button)


def buy(actor: Actor, sheet_id: int, thing_id: int, capital: int) -> Item:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        thing = for_sale(change.actor).get(pk=thing_id)
        purse = purse_of(change.actor, sheet)
        refusal = _("That is not its price now, or is more than {who} has.", who=sheet.short_name)
        require([Offer([purchase(purse, thing)])], "vaesen:purchase", sends={"capital": capital}, otherwise=refusal)
        successes, _capital = purse.price(thing)
        if purse.roll and successes:
            change.track(purse.roll).spent += successes
            purse.roll.closed = True
        sheet.capital -= capital
        bought = change.add(thing.unused_copy(sheet))
        change.log(Bought(sheet.named, bought.named, capital), sheet.audience())
    return bought


def shop_button(sheet: Character, label: str = "") -> Button:
    return Button(label or _("Go shopping"), args=(sheet.pk,), tray="vaesen:shop", style="text")
