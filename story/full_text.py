"""The databases' own full-text search, over `IndexedText`: FTS5 in SQLite, and a GIN index in PostgreSQL.

A text is a set of terms, each of plain letters and digits. What it is, who may see it and what it says are all terms,
so one lookup in the index answers a whole search. The second migration makes both indexes.
"""

from collections.abc import Sequence

from django.db import connection

LARGEST_ID = 2**62
SQLITE = """
    SELECT rowid FROM story_search WHERE story_search MATCH %s AND rowid BETWEEN %s AND %s
    ORDER BY rowid DESC LIMIT %s
"""
# Without MATERIALIZED, the planner may walk the whole table backwards in search of a rare word.
POSTGRESQL = """
    WITH found AS MATERIALIZED (
        SELECT id FROM story_indexedtext WHERE array_to_tsvector(string_to_array(words, ' ')) @@ %s::tsquery
    )
    SELECT id FROM found WHERE id BETWEEN %s AND %s ORDER BY id DESC LIMIT %s
"""


def find(wanted: Sequence[Sequence[str]], most: int, first: int = 0, last: int = LARGEST_ID) -> list[int]:
    """The highest ids of the texts that have a term from each list. A term that ends in * is the start of one."""
    query = " AND ".join(f"({' OR '.join(either)})" for either in wanted)
    is_postgresql = connection.vendor == "postgresql"
    if is_postgresql:
        query = query.replace(" AND ", " & ").replace(" OR ", " | ").replace("*", ":*")
    with connection.cursor() as cursor:
        cursor.execute(POSTGRESQL if is_postgresql else SQLITE, [query, first, last, most])
        return [found for (found,) in cursor.fetchall()]
