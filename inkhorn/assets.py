"""Static files, fingerprinted and compressed once so that requests only copy bytes."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import django
import rcssmin
import rjsmin
from django.conf import settings
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

STAMP = ".collected"
MINIFIERS = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}  # By folder.


def with_imports(file: Path) -> str:
    """Its text, with each stylesheet that it imports in that line's place."""
    text = file.read_text(encoding="utf-8")
    return re.sub(r'@import "(.+?)";', lambda found: with_imports(file.with_name(found[1])), text)


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True  # Modules import each other by their fingerprinted names.

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """Our own scripts and styles lose their comments and spaces on the way."""
        for path in paths:
            if minify := MINIFIERS.get(str(Path(path).parent)):
                copy = Path(self.path(path))
                copy.write_text(minify(with_imports(copy)), encoding="utf-8")
                paths[path] = (self, path)
        return super().post_process(paths, **options)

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
