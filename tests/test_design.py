"""The promises that docs/architecture.md makes about the code as a whole."""

import ast
import graphlib
import re
from pathlib import Path

import pytest
from django.utils import translation

from campaigns.audience import GM_ONLY, TABLE, secret_with
from campaigns.models import Diff, Entry, Undo
from campaigns.record import record
from inkhorn.demo import ferryman, salt_road
from rules import payloads, words
from rules.facts import Plain
from sheets.vaesen.conditions import set_condition
from tests.helpers import Visitor, last_entry, log_of, text
from tests.sheets.vaesen.steps import roll

ROOT = Path(__file__).parents[1]
PACKAGES = ("accounts", "campaigns", "encounters", "inkhorn", "orm", "rules", "sheets", "story", "table", "transfer")
SOURCES = [path for name in PACKAGES for path in (ROOT / name).rglob("*.py") if "migrations" not in path.parts]
TEMPLATES = list((ROOT / "templates").rglob("*.html"))


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def run_on_import(node):
    """Every node that is not in a function's body, or only for the type checker."""
    for child in ast.iter_child_nodes(node):
        is_for_types = isinstance(child, ast.If) and "TYPE_CHECKING" in ast.unparse(child.test)
        if not (is_for_types or isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)):
            yield child
            yield from run_on_import(child)


def test_no_template_line_is_long_and_no_template_runs_a_query_or_asks_who_is_the_gm():
    for path in TEMPLATES:
        source = path.read_text()
        assert max(map(len, source.splitlines())) <= 120, path
        assert not re.search(r"\.objects\b|\.filter\(|\.all\(\)|\.is_gm\b", source), path


def test_no_modules_import_each_other_in_a_circle():
    modules = {module_name(path): path for path in SOURCES}
    graph = {}
    for name, path in modules.items():
        imports = [node for node in run_on_import(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)]
        named = [(f"{node.module}.{alias.name}", node.module) for node in imports for alias in node.names]
        graph[name] = {whole if whole in modules else package for whole, package in named} - {name}
    graphlib.TopologicalSorter(graph).prepare()


def test_nothing_is_translated_before_there_is_a_reader():
    for path in SOURCES:
        calls = [node for node in run_on_import(ast.parse(path.read_text())) if isinstance(node, ast.Call)]
        assert not [call.lineno for call in calls if getattr(call.func, "id", "") == "_"], path


def test_every_kind_of_payload_has_a_tag_of_its_own():
    concrete = {kind for kind in payloads.subclasses() if not kind.__subclasses__()}
    tags = [kind.__struct_config__.tag for kind in concrete]
    assert len(set(tags)) == len(tags)
    assert [tag for tag in tags if not re.fullmatch(r"[a-z0-9_.]+", tag)] == []


def test_an_entry_is_put_into_words_when_it_is_read(player, signe, monkeypatch):
    set_condition(player, signe.pk, "angry", True)
    assert words.translator is translation
    swedish = {"{who} is {condition}": "{who} är {condition}", "Angry": "Arg"}
    monkeypatch.setattr(translation, "gettext", lambda message: swedish.get(message, message))
    assert last_entry().text == "Signe är Arg"


@pytest.mark.parametrize("story", [ferryman, salt_road], ids=["vaesen", "knack"])
def test_play_stores_no_finished_sentence(db, story):
    story.play()
    assert [entry.text for entry in Entry.objects.all() if isinstance(entry.fact, Plain)] == []


def test_a_row_and_a_query_agree_on_who_may_see_an_entry(gm, player, friend):
    ids = player.user.pk, friend.user.pk
    for audience in (TABLE, GM_ONLY, secret_with(ids[0]), secret_with(*ids), secret_with(ids[0] * 11)):
        with record(gm) as change:
            change.log(Plain("A note"), audience)
            change.save_entry()
    counts = []
    for viewer in (gm, player, friend):
        seen = {entry for entry in Entry.objects.all() if viewer.sees(entry.audience())}
        assert set(Entry.objects.visible_to(viewer)) == seen
        counts.append(len(seen))
    assert counts == [5, 3, 2]


def test_history_survives_a_field_that_is_gone(player, signe):
    set_condition(player, signe.pk, "angry", True)
    Diff.objects.update(field="wrathful")
    assert "Angry" in text(Visitor(player).open("history", signe.pk))
    assert "before an upgrade" in Visitor(player).post("undo", last_entry().pk).text


def test_an_entry_that_can_no_longer_be_undone_says_so(player, signe):
    set_condition(player, signe.pk, "angry", True)
    Entry.objects.update(undo=Undo.EXPIRED)
    assert "before an upgrade" in text(Visitor(player).open("history", signe.pk))


def test_an_exported_card_keeps_its_verdict_and_its_real_dice(gm, player, signe):
    roll(player, signe, "agility", 2)
    exported = Visitor(gm).open("export-campaign").text
    for part in ("2 successes", "real dice"):
        assert part in log_of(gm)
        assert part in exported
