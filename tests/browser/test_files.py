import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import DESKTOP, button, look_over
from tests.transfer.test_foundry import actor, item


def test_foundry_files_are_previewed_and_imported(demo, sit, tmp_path):
    gm = sit("Run The Ferryman")
    gm.goto(f"{demo.url}/c/1/files/")
    (tmp_path / "märta.json").write_text(json.dumps(actor(items=[item("Spell", "add-on")])))
    (tmp_path / "gear.csv").write_text("name;kind\nRope;gear")
    gm.get_by_label("Files to import").set_input_files([tmp_path / "märta.json", tmp_path / "gear.csv"])
    expect(gm.get_by_text("Skipped: Spell")).to_be_visible()
    look_over(gm)
    button(gm, "Import").click()
    expect(button(gm, "Roll Agility, 6 dice")).to_be_visible()


@pytest.mark.parametrize(
    ("who", "words"), [("Signe", ["Observation", "ear trumpet"]), ("Marit", ["Dirty tricks", "sabre"])]
)
def test_a_sheet_prints_on_one_page_of_a4_or_letter(sit, who, words):
    page = sit(f"Play as {who}", DESKTOP)
    page.goto(f"{page.url}print/")
    look_over(page)
    for paper in ("A4", "Letter"):
        (sheet,) = PdfReader(BytesIO(page.pdf(format=paper))).pages
        assert all(word in re.sub(r"\s+", " ", sheet.extract_text()) for word in words)
