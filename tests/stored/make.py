"""Writes the export's schema, and a new format version's stored data: `python -m tests.stored.make`.

A released version's folder is never made again.
"""

import json
import os
import tempfile
from pathlib import Path

import django

with tempfile.TemporaryDirectory() as data:
    os.environ.update(INKHORN_DATA_DIR=data, DJANGO_SETTINGS_MODULE="inkhorn.settings")
    django.setup()

    from accounts.models import User
    from campaigns import pictures
    from inkhorn import backups, commands, database, demo
    from sheets import characters
    from sheets.vaesen.models import Sheet
    from tests.table.test_editing import picture
    from transfer import export, schema

    schema_file = Path(__file__).parents[2] / "docs" / "export.schema.json"
    schema_file.write_text(json.dumps(schema.json_schema(), indent=1) + "\n")
    folder = Path(__file__).parent / f"version-{schema.VERSION}"
    if folder.exists():
        raise SystemExit

    database.migrate()
    demo.fill()
    User.objects.create_superuser("Owner")
    characters.set_portrait(commands.admin_of("1"), Sheet, 1, pictures.redraw(picture(), pictures.PORTRAIT))
    folder.mkdir()
    backups.back_up(folder / "backup.zip")
    for number, game in (("1", "vaesen"), ("2", "knack")):
        with (folder / f"{game}.json").open("w", encoding="utf-8") as file:
            export.write(commands.admin_of(number), file)
