from rules.vaesen.pool import Setup
from rules.vaesen.skills import TESTS
from rules.vaesen.throws import CountedSixes
from sheets.models import Prompt
from sheets.vaesen import rolls
from sheets.vaesen.stakes import Stakes
from tests.helpers import fresh


def roll(actor, sheet, test, sixes, switches=(), **stakes):
    setup = Setup(TESTS[test], frozenset(map(str, switches)))
    return fresh(rolls.roll_test(actor, sheet.pk, setup, Stakes(**stakes), CountedSixes(sixes)))


def waiting():
    prompts = Prompt.objects.filter(removed=False).order_by("pk")
    return [(prompt.character.short_name, prompt.question.label) for prompt in prompts]


def prompt_for(sheet):
    return Prompt.objects.filter(removed=False, character_id=sheet.pk).earliest("pk").pk


def answer(actor, sheet, sixes, test=None):
    return fresh(rolls.answer(actor, prompt_for(sheet), test and Setup(TESTS[test]), CountedSixes(sixes)))


def mark(sheet, *conditions):
    sheet.marks = frozenset(conditions)
    sheet.save()
