"""What a released version stored opens whole, and plays on."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import psycopg
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.inkhorn.test_backups import query
from tests.monkey import address_of, buttons
from tests.server import environment, inkhorn, servers
from tests.services import Postgres

STORED = Path(__file__).parent
IN_PLAY = STORED / "version-1-in-play"
ACCOUNTS = json.loads((IN_PLAY / "accounts.json").read_text())
CAMPAIGNS = {
    "version-1": ["vaesen", "knack"],
    "version-1-in-play": ["vaesen", "knack", "edges"],
    "version-2": ["vaesen", "knack"],
}


def holds(new, old):
    """A later version may add to what was stored, and lose none of it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old, strict=True))
    return old in (new, None)


def things(export):
    """Version 1 had one table of things, with every field on every kind. Those left at their default say nothing."""
    tables = {"item": {}, "injury": {"kind": "injury"}, "vaesencondition": {"kind": "row"}}
    rows = [row | kind for name, kind in tables.items() for row in export.pop(name, [])]
    unsaid = {"harm": "physical", "skill": "close_combat", "worn": True}
    rows = [{name: value for name, value in row.items() if name != "key" and value != unsaid.get(name)} for row in rows]
    rows = [{name: value for name, value in row.items() if value} for row in rows]
    return sorted(rows, key=lambda row: (row.get("sheet", 0), row["kind"], row["name"]))


def comparable(file):
    """An export of any version. How a roll is worded may change, but not its dice or what came of it."""
    export = json.loads(file.read_text()) | {"version": None}
    export["things"] = things(export)
    zones = {each["key"]: each["zones"].split(", ") for each in export["encounter"]}
    for encounter in export["encounter"]:
        encounter.pop("done", None)
    for combatant in export["combatant"] if export["game"] == "vaesen" else []:
        names = zones[combatant["encounter"]]
        combatant["zone"] = combatant.get("zone") or names[combatant.get("position", 0)]
    for card in export["log"]:
        lines = card.pop("lines")
        card["dice"] = sorted(line["faces"] for line in lines if line["faces"])
        card["said"] = {line["text"]: True for line in lines if line["text"].endswith(".")}
    return export


@pytest.mark.parametrize("version", CAMPAIGNS)
def test_each_backup_and_export_opens_whole(version, tmp_path):
    assert inkhorn(tmp_path, "restore", STORED / version / "backup.zip").returncode == 0
    files = [STORED / version / f"{name}.json" for name in CAMPAIGNS[version]]
    assert "100%" in inkhorn(tmp_path, "import", *files).stderr
    first_copy = len(files) + 1
    for index, file in enumerate(files):
        for campaign in (1 + index, first_copy + index):
            inkhorn(tmp_path, "export", str(campaign), tmp_path / f"{campaign}.json")
            assert holds(comparable(tmp_path / f"{campaign}.json"), comparable(file))


def copy_rows(database, url):
    """Fill a PostgreSQL database, still in the released shape, with what this SQLite file holds."""
    with closing(sqlite3.connect(database)) as source, psycopg.connect(url) as target:
        target.execute("set time zone 'UTC'")
        tables = {name for (name,) in target.execute("select tablename from pg_tables where schemaname = 'public'")}
        tables -= {"django_migrations"}
        target.execute(f"truncate {', '.join(tables)}")
        for table in tables:
            rows = source.execute(f"select * from {table}")
            names = [column[0] for column in rows.description]
            columns = ", ".join(f'"{name}"' for name in names)
            with target.cursor().copy(f"copy {table} ({columns}) from stdin") as copy:
                for row in rows:
                    copy.write_row(row)
            if "id" in names:
                target.execute(f"select setval(pg_get_serial_sequence('{table}', 'id'), max(id)) from {table}")


def as_released(data, url):
    """Run only the migrations that the released database had run."""
    applied = dict(query(data, "select app, name from django_migrations order by id"))
    del applied["axes"]  # No longer installed.
    script = (
        "from django.db import connection; from django.db.migrations.executor import MigrationExecutor;"
        f"MigrationExecutor(connection).migrate({list(applied.items())})"
    )
    command = [sys.executable, "manage.py", "shell", "--command", script]
    subprocess.run(command, env=environment(data, DATABASE_URL=url), cwd=STORED.parents[1], check=True)
    copy_rows(data / "inkhorn.sqlite3", url)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, tmp_path_factory, prepared_data):
    data = shutil.copytree(prepared_data, tmp_path_factory.mktemp("released") / "data")
    assert inkhorn(data, "restore", IN_PLAY / "backup.zip").returncode == 0
    with ExitStack() as stack:
        settings = {}
        if request.param == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
            as_released(data, settings["DATABASE_URL"])
        yield stack.enter_context(servers())(data, **settings)


def signed_in(server, name):
    """A browser that signed in before the upgrade."""
    token = "a" * 32
    cookies = {"inkhorn_session": ACCOUNTS[name]["session"], "inkhorn_csrf": token}
    return httpx.Client(base_url=server.url, cookies=cookies, headers={"X-CSRFToken": token}, follow_redirects=True)


def press(client, button):
    name = button.attributes.get("name")
    data = {name: button.attributes["value"]} if name else {}
    reply = client.post(address_of(button), data=data, headers={"HX-Request": "true"})
    assert reply.status_code == 200, (button.html, reply.text)


def test_the_last_roll_can_be_pushed_and_every_open_prompt_answered(upgraded):
    signe, gm = signed_in(upgraded, "Signe’s player"), signed_in(upgraded, "The GM")
    press(signe, LexborHTMLParser(signe.get("/c/1/").text).css_first('[aria-label="Push: Angry"]'))
    assert "Signe pushed, and is Angry" in gm.get("/c/1/").text

    for campaign in (1, 2):
        answered = 0
        while waiting := LexborHTMLParser(gm.get(f"/c/{campaign}/").text).css_first(".waiting .row"):
            press(gm, next(button for button in buttons(waiting) if button.attributes["form"] == "act"))
            answered += 1
            assert answered < 40
        assert answered >= 7


@pytest.mark.parametrize("name", ACCOUNTS)
def test_sign_ins_last_and_every_password_opens_its_own_account(upgraded, name):
    assert f">{name}<" in signed_in(upgraded, name).get("/").text.replace("&#39;", "'")
    with httpx.Client(base_url=upgraded.url, follow_redirects=True) as browser:
        browser.get("/sign-in/")
        form = {"username": name, "password": ACCOUNTS[name]["password"]}
        home = browser.post("/sign-in/", data=form | {"csrfmiddlewaretoken": browser.cookies["inkhorn_csrf"]})
    assert f">{name}<" in home.text.replace("&#39;", "'")


def test_a_handout_is_the_page_as_it_was_shown(upgraded):
    signe, gm = signed_in(upgraded, "Signe’s player"), signed_in(upgraded, "The GM")
    address = LexborHTMLParser(signe.get("/c/1/journal/?q=torn").text).css_first(".menu a").attributes["href"]
    held = LexborHTMLParser(signe.get(address).text).css_first("#page-body")
    assert held.text().strip() == "Come alone."
    assert signe.get(held.css_first("img").attributes["src"]).status_code == 200
    assert len(held.css("img")) == 1
    assert "it is forged" in gm.get(address).text


def test_a_campaign_past_the_limits_opens_and_a_removed_member_has_no_way_back(upgraded):
    owner = signed_in(upgraded, "Owner")
    slow = LexborHTMLParser(owner.get("/c/3/journal/?q=slow").text).css_first(".menu a").attributes["href"]
    assert owner.get(slow).status_code == 200
    assert "Fortyfirst" in owner.get("/c/3/").text
    assert "No link is open" in owner.get("/c/3/settings/").text
    if not upgraded.settings:
        assert query(upgraded.data, "select player_id from sheets_character where name = 'Left Behind'") == [(None,)]


def test_a_voided_card_keeps_its_dice_and_a_waiting_hit_knows_its_target(upgraded):
    gm = signed_in(upgraded, "The GM")
    log = LexborHTMLParser(gm.get("/c/1/log/").text)
    earlier = LexborHTMLParser(gm.get(log.css_first("#older").attributes["href"]).text)
    voided = {card.id: len(card.css(".dice")) for page in (log, earlier) for card in page.css("article.card.undone")}
    assert set(voided.values()) == {1}
    if not upgraded.settings:
        targets = query(upgraded.data, "select about_id from sheets_prompt where question like '%deal_damage%'")
        assert {bool(target) for (target,) in targets} == {True}
