"""Each database's own full-text index over `IndexedText`. See story/full_text.py.

SQLite drops a table's triggers whenever Django alters it, so a migration that does must run this again.
"""

from typing import Any

from django.db import migrations

ADD = "INSERT INTO story_search (rowid, words) VALUES (new.id, new.words);"
DROP = "INSERT INTO story_search (story_search, rowid, words) VALUES ('delete', old.id, old.words);"
STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE story_search USING fts5(words, content='story_indexedtext', content_rowid='id', tokenize='ascii', detail='none', columnsize=0, prefix='2 3 4')",
        f"CREATE TRIGGER story_search_add AFTER INSERT ON story_indexedtext BEGIN {ADD} END",
        f"CREATE TRIGGER story_search_drop AFTER DELETE ON story_indexedtext BEGIN {DROP} END",
    ],
    "postgresql": [
        "CREATE INDEX story_search ON story_indexedtext USING gin (array_to_tsvector(string_to_array(words, ' ')))",
    ],
}


def make_index(_apps: Any, editor: Any) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("story", "0001_initial")]
    operations = [migrations.RunPython(make_index)]
