"""What is odd about a sheet, for the admin."""

from collections.abc import Iterator

from rules.vaesen import creation
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _
from sheets.vaesen.models import ItemKind, Sheet


def oddities(sheet: Sheet) -> Iterator[str]:
    usual = {} if sheet.npc else dict.fromkeys(ATTRIBUTES, (2, 5)) | dict.fromkeys(SKILLS, (0, creation.BEST_SKILL))
    for key, (least, most) in usual.items():
        if not least <= getattr(sheet, key) <= most:
            yield _(
                "{rating} is {n}, outside {least} to {most}.",
                rating=RATINGS[key],
                n=getattr(sheet, key),
                least=least,
                most=most,
            )
    for kind, broken in BROKEN.items():
        if not sheet.npc and broken in sheet.marks and not sheet.marks.issuperset(CONDITIONS[kind]):
            yield _("{broken} with fewer than three Conditions of that kind.", broken=LABELS[broken])
    if sheet.is_vaesen and not sheet.condition_rows:
        yield _("It has no Conditions, so harm is counted but never weakens it.")
    for item in (*sheet.items_of(ItemKind.GEAR, ItemKind.TALENT), *sheet.injuries):
        if item.bonus and not item.skills:
            yield _("{thing} gives dice, but on no skill.", thing=item.name)
