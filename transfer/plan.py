"""What an import will do. The preview shows a plan and the import carries one out, so they cannot differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import capfirst

from campaigns import tables
from campaigns.actor import Actor
from campaigns.models import JournalPage, PageKind, Row, TableResult
from rules.house import differences
from rules.refusal import Refusal
from rules.words import _, dotted, fold
from sheets import shelves, shelving
from sheets.importing.parcel import Parcel, Update
from sheets.models import Belonging, Character
from story.models import Part
from table.game import GAMES, Game
from transfer import foundry_journals

MOST_ROWS = 5000  # From all the files of one import into a campaign, which is one action and one undo.

Key = tuple[type, str]  # An entry's family, and its folded name.


@dataclass
class Plan:
    """Making one takes no lock and stores nothing. With no viewer, it is for an empty campaign."""

    game: Game
    parcels: Sequence[Parcel]
    viewer: Actor | None = None
    updates: list[Update] = field(default_factory=list)  # To rows that the campaign has already.
    house_rules: dict[str, Any] | None = None
    in_library: dict[Key, tuple[shelves.Shelf, int]] = field(default_factory=dict)
    new: dict[Key, Row] = field(default_factory=dict)

    @property
    def rows(self) -> list[Row]:
        return [row for parcel in self.parcels for row in parcel.rows]

    @property
    def skipped(self) -> list[str]:
        return [line for parcel in self.parcels for line in parcel.skipped]

    @property
    def remarks(self) -> list[str]:
        return [line for parcel in self.parcels for line in parcel.remarks]

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.updates or self.house_rules is not None)

    def entry(self, key: Key) -> Row | None:
        """The entry of this name, whether it is in the library or on its way there."""
        if self.viewer and key in self.in_library:
            shelf, pk = self.in_library[key]
            return shelf.model(pk=pk, campaign=self.viewer.campaign, **shelf.where)
        return self.new.get(key)


def make(game: Game, parcels: Sequence[Parcel], viewer: Actor | None = None, to_bestiary: bool = False) -> Plan:
    plan = Plan(game, parcels, viewer)
    check_count(parcels)
    if viewer:
        for parcel in parcels:
            check_belongs(viewer, parcel)
        plan.in_library = shelves.by_name(viewer, game.shelves) if viewer.is_gm else {}
    for parcel in parcels:
        for npc in (row for row in parcel.rows if isinstance(row, Character) and row.npc):
            npc.in_bestiary |= to_bestiary and parcel.what != "mystery"
            npc.hidden = True
    foundry_journals.link(parcels)
    for parcel in parcels:
        leave_out_namesakes(plan, parcel)
    for parcel in parcels:
        grant_wishes(plan, parcel)
        take_house_rules(plan, parcel)
    plan.updates = game.link_imports(parcels, viewer)
    remark_on_namesakes(plan)
    for parcel in parcels:
        remark_on_tables(parcel)
    check_limits(plan)
    return plan


def check_count(parcels: Sequence[Parcel]) -> None:
    if sum(len(parcel.rows) for parcel in parcels) > MOST_ROWS:
        raise Refusal(_("One import takes up to {most:,} things. Import fewer files at a time.", most=MOST_ROWS))


def check_belongs(viewer: Actor, parcel: Parcel) -> None:
    if parcel.log is not None:
        raise Refusal(_("{name} is a whole campaign. Import it from the front page.", name=parcel.name))
    if parcel.game != viewer.campaign.game:
        raise Refusal(_("{name} is for {game}.", name=parcel.name, game=GAMES[parcel.game].name))
    if parcel.needs_gm and not viewer.is_gm:
        raise Refusal(_("Only the GM can import {name}.", name=parcel.name))


def key_of(game: Game, row: Row) -> Key | None:
    shelf = shelves.shelf_of(game.shelves, row)
    return (shelf.family, fold(str(row))) if shelf else None


def leave_out_namesakes(plan: Plan, parcel: Parcel) -> None:
    """An entry whose name is taken goes, with all that it owns. What only points at it points at its namesake."""
    namesakes: dict[int, Row | None] = {}
    for row in parcel.rows:
        key = key_of(plan.game, row)
        if key and (namesake := plan.entry(key)):
            namesakes[id(row)] = namesake
            why = _("{thing}: the library has it already") if namesake.pk else _("{thing}: a second one of that name")
            parcel.skipped.append(why.format(thing=row))
        elif key:
            plan.new[key] = row
    for row in parcel.rows if namesakes else []:
        follow_namesakes(plan.game, row, namesakes)
    parcel.rows = [row for row in parcel.rows if id(row) not in namesakes]
    parcel.wishes = [wish for wish in parcel.wishes if id(wish.row) not in namesakes]
    links = [(row, name, namesakes.get(id(other), other)) for row, name, other in parcel.later]
    parcel.later = [(row, name, other) for row, name, other in links if other and id(row) not in namesakes]


def follow_namesakes(game: Game, row: Row, namesakes: dict[int, Row | None]) -> None:
    all_links = (column.links for shelf in game.shelves for column in shelf.columns if column.links)
    targets = {links.target for links in all_links if isinstance(row, links.model)}
    for name, other in related(row).items():
        if id(other) not in namesakes:
            continue
        if (name in targets or isinstance(row, Part)) and type(namesakes[id(other)]) is type(other):
            setattr(row, name, namesakes[id(other)])
        else:
            namesakes.setdefault(id(row), None)


def related(row: Row) -> dict[str, Row]:
    """The rows that an unsaved one points at."""
    names = (field.name for field in row._meta.concrete_fields if field.is_relation and not field.primary_key)
    return {name: other for name in names if isinstance(other := getattr(row, name, None), Row)}


def grant_wishes(plan: Plan, parcel: Parcel) -> None:
    for wish in parcel.wishes:
        links = wish.links
        allowed = [shelf for shelf in plan.game.shelves if shelf.key in links.shelves]
        target = plan.entry((allowed[0].family, fold(wish.name)))
        if target and shelves.shelf_of(allowed, target):
            parcel.rows.append(links.model(**{links.owner: wish.row, links.target: target}))
        else:
            parcel.skipped.append(f"{wish.row}: {shelving.why_not_found(wish.name, allowed)}")
    parcel.wishes = []


def take_house_rules(plan: Plan, parcel: Parcel) -> None:
    if parcel.what == "pack" and parcel.source and plan.viewer:
        theirs = plan.game.rules.of(parcel.source.options)
        ours = plan.game.rules.of(plan.viewer.campaign.options)
        if changed := differences(theirs, ours):
            plan.house_rules = parcel.source.options
            parcel.remarks.append(_("These house rules change. {rules}", rules=dotted(changed)))


def remark_on_namesakes(plan: Plan) -> None:
    others = Character.objects.none()
    if plan.viewer:
        others = Character.objects.of(plan.viewer).filter(Character.seen_by(plan.viewer, "name"), in_bestiary=False)
    taken = set(map(fold, others.values_list("name", flat=True)))
    for parcel in plan.parcels:
        for sheet in (row for row in parcel.rows if isinstance(row, Character) and not row.in_bestiary):
            if fold(sheet.name) in taken:
                parcel.remarks.append(_("There is a {name} already. This one will stand beside them.", name=sheet.name))
            taken.add(fold(sheet.name))


def remark_on_tables(parcel: Parcel) -> None:
    by_table = defaultdict(list)
    for result in (row for row in parcel.rows if isinstance(row, TableResult) and row.table.dice):
        by_table[id(result.table)].append(result)
    for results in by_table.values():
        if flaw := tables.first_flaw(results):
            parcel.remarks.append(f"{results[0].table}: {flaw}")


def check_limits(plan: Plan) -> None:
    """A sheet comes whole, with all that its own campaign let it carry."""
    counted = [row for row in plan.rows if not (isinstance(row, Belonging) and row.sheet)]
    for (limit, new_owner), count in Counter((row.limit(), new_owner_of(row)) for row in counted).items():
        if limit:
            limit.check(plan.viewer.campaign.pk if plan.viewer and not new_owner else None, count)


def new_owner_of(row: Row) -> int | None:
    return next((id(other) for other in related(row).values() if other.pk is None), None)


def made(game: Game, rows: Sequence[Row]) -> dict[str, list[str]]:
    """The names of what these rows make, by kind. What is on a sheet or in a table goes with that."""
    names = defaultdict(list)
    for row in rows:
        if shelf := shelves.shelf_of(game.shelves, row):
            names[str(shelf.label)].append(str(row))
        elif isinstance(row, Character):
            names[_("The cast") if row.npc else _("The party")].append(row.name)
        elif isinstance(row, JournalPage):
            names[kind_of_page(game, row)].append(row.name)
        elif new_owner_of(row) is None:
            names[capfirst(str(row._meta.verbose_name_plural))].append(str(row))
    return dict(names)


def kind_of_page(game: Game, page: JournalPage) -> str:
    kinds: dict[str, str] = {PageKind.MYSTERY: game.story.many, PageKind.PLACE: _("Places"), PageKind.CLUE: _("Clues")}
    return str(kinds.get(page.kind, _("Journal pages")))
