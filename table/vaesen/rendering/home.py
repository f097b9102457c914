"""The headquarters' page."""

from dataclasses import dataclass, replace

from campaigns.actor import Actor
from campaigns.offers import LINK, Button, Offer, only_if
from rules.words import _
from sheets.vaesen import headquarters
from sheets.vaesen.models import Threat, Upgrade
from table.forms.shared import chooser
from table.rendering.fields import FieldView, editables
from table.rendering.sheets import ThingView, thing_view
from table.state import Table
from table.vaesen.forms import GmUpgradeForm, ThreatForm, UpgradeForm


@dataclass(frozen=True)
class HomeView:
    name: str
    picture: str | None
    address: list[FieldView]
    fields: list[FieldView]
    upgrades: list[ThingView]
    offers: list[Offer]
    threats: list[ThingView]
    new_threat: list[Offer]


def home(table: Table, subject: object, viewer: Actor) -> HomeView | None:
    if not (found := headquarters.find(viewer)):
        return None
    new_threat = Offer(
        [Button(_("Add threat"), "vaesen:add-threat")], form=ThreatForm(auto_id="threat-%s"), resets=True
    )
    return HomeView(
        name=found.name,
        picture=found.picture_id,
        address=editables(found, "name", "place"),
        fields=editables(found, "history", "points"),
        upgrades=[upgrade_view(upgrade, found.points) for upgrade in headquarters.upgrades(viewer)],
        offers=new_upgrades(viewer),
        threats=[threat_view(threat, viewer) for threat in headquarters.threats(viewer)],
        new_threat=[new_threat] if viewer.is_gm else [],
    )


def new_upgrades(viewer: Actor) -> list[Offer]:
    choices = [(each.pk, each.name) for each in headquarters.in_library(viewer)]
    take = chooser(Button(_("Plan it"), "vaesen:plan-from-library"), _("From the library"), choices, id="planned")
    form = (GmUpgradeForm if viewer.is_gm else UpgradeForm)(auto_id="upgrade-%s")
    own = Offer([Button(_("Add upgrade"), "vaesen:plan")], form=form, resets=True)
    return [take, own] if choices else [own]


def upgrade_view(upgrade: Upgrade, points: int) -> ThingView:
    if upgrade.hidden:
        return undiscovered(upgrade)
    if upgrade.built:
        return thing_view(upgrade, aside=_("ours"), tray="editor")
    return thing_view(upgrade, [headquarters.purchase(upgrade, points)], tray="editor")


def threat_view(threat: Threat, viewer: Actor) -> ThingView:
    view = undiscovered(threat) if threat.hidden else thing_view(threat, tray="editor")
    return replace(view, name=only_if(viewer.is_gm, view.name))


def undiscovered(row: Upgrade | Threat) -> ThingView:
    reveal = Button(
        _("Reveal"), "vaesen:discover", row.address, style=LINK, described=_("Reveal {name}", name=row.name)
    )
    return thing_view(row, [reveal], _("hidden"), tray="editor")
