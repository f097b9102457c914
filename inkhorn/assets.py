"""Static files, fingerprinted and compressed once so that requests only copy bytes."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

STAMP = ".collected"


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True  # Modules import each other by their fingerprinted names.

    def compress_files(self, paths: Iterable[str]) -> Any:
        # Compressing the admin's files would add seconds to the first start.
        return super().compress_files([path for path in paths if not path.startswith("admin")])


def collect() -> None:
    """Run collectstatic, unless nothing has changed since the last start."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted((settings.ASSETS / "static").rglob("*.*")):
        digest.update(path.read_bytes())
    stamp = Path(settings.STATIC_ROOT) / STAMP
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        # django-htmx brings copies of htmx that we do not use.
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=["django_htmx"])
        stamp.write_text(digest.hexdigest())
