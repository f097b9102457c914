import csv
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.refusal import Refusal
from sheets import speaking
from table.game import GAMES
from tests.helpers import Visitor
from transfer import files

CLEAN = 'name,kind,dice,skills,range\nÖrn’s lens,gear,2,"Learning, Vigilance",\nBow,weapon,-1,Ranged Combat,1 to 3\n'


def things(text):
    return files.read("things.csv", text.encode()).facts["things"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Name ;KIND; Dice;Skills;Range;\n\n;;;;\n"
        "Örn’s lens;Gear;+2;learning, vigilance;\n Bow ;Weapon;−1,0;ranged_combat;1–3",
        "sep=;\nOur gear;;\nkind;name;dice;skills;range\n"
        "gear;Örn’s lens;2.0;Learning/Vigilance\nweapon;Bow;-1;Ranged Combat;1-3\n",
        "name\tkind\tdice\tskills\trange\r"
        "Örn’s lens\tgear\t2\tLearning, Vigilance\rBow\tweapon\t-1\tRanged Combat\t1 to 3",
    ],
    ids=["Windows", "semicolons", "title rows", "tabs"],
)
def test_a_file_as_people_save_it_gives_the_same_as_a_clean_one(text):
    assert things(text) == things(CLEAN)
    assert things(text)["Bow"] == ["Ranged Combat −1", "damage 1", "1 to 3 zones"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Axe,weapon,two,,", "Row 5: “two” under dice"),
        ("Axe,weapon,1.5,,", "Row 5: .* not a whole number"),
        ("Axe,weapon,99,,", "Row 5: Dice"),
        ("Axe,sword,1,,", "Row 5: “sword” under kind"),
        ("Axe,weapon,1,,03-Jan", "Row 5: .* date"),
        (",gear,1,,", "Row 5: It has no name"),
        ("Axe,gear,1,Force,,Agility", "Row 5: It has more cells"),
        ('"Axe,gear', "not valid CSV"),
        ("Axe,gear\n" * 5000, "5000 rows"),
    ],
    ids=range(9),
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    with pytest.raises(Refusal, match=cause):
        things(f"{CLEAN}\n{row}")


@pytest.mark.parametrize("game", GAMES)
def test_the_template_imports_and_a_second_time_adds_nothing(gm, game):
    visitor, counts = Visitor(gm), []
    content = visitor.open("csv-template").content
    for _ in range(2):
        visitor.post("import", files=SimpleUploadedFile("library.csv", content))
        counts.append(sum(model.objects.filter(sheet=None).count() for model in GAMES[game].things))
    assert counts == [len(content.splitlines()) - 1] * 2
    assert "has it already" in visitor.post("import-preview", files=SimpleUploadedFile("library.csv", content)).text


def test_the_log_keeps_a_formula_as_text_and_leaves_out_secrets(gm, player):
    for text in ("=1+1", "@cmd", "-2"):
        speaking.say(gm, text)
    speaking.say(gm, "/w GM Behind the screen")
    rows = list(csv.DictReader(StringIO(Visitor(player).open("export-log").content.decode("utf-8-sig"))))
    assert [row["details"] for row in rows] == ["'=1+1", "'@cmd", "'-2"]
