"""The move from SQLite to PostgreSQL."""

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from tqdm import tqdm

from accounts.models import User
from inkhorn.database import FILE, MOVED, check_known
from rules.refusal import Refusal


def copy_from_sqlite() -> None:
    """All or nothing, and with the same ids, which addresses and the undo log depend on."""
    if not (settings.DATA_DIR / FILE).exists():
        raise Refusal(f"There is no SQLite database in {settings.DATA_DIR}.")
    if User.objects.exists():
        raise Refusal("The database at DATABASE_URL has accounts already. Move into an empty one.")
    old, new = (set(MigrationRecorder(connections[name]).applied_migrations()) for name in ("sqlite", "default"))
    known = MigrationLoader(None).disk_migrations.keys()
    if old & known != new & known:
        raise Refusal("The SQLite data is from another version. Start Inkhorn once without DATABASE_URL first.")
    check_known(old)
    models = apps.get_models(include_auto_created=True)
    with transaction.atomic(), connection.cursor() as cursor:
        ContentType.objects.all().delete()  # Migrating made these, perhaps under other ids.
        for model in tqdm(models, unit=" tables"):
            for row in model._base_manager.using("sqlite").iterator():
                row.save_base(raw=True, force_insert=True, using="default")  # As loaddata does, less its rounding.
        for sql in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)
    (settings.DATA_DIR / MOVED).touch()
