#!/usr/bin/env python
"""Django's command line, for developers. Run it with the checkout's Python: .venv/bin/python manage.py."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault(
        "DJANGO_SETTINGS_MODULE", "tests.settings" if sys.argv[1:2] == ["test"] else "inkhorn.settings"
    )
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("INKHORN_DEBUG", "1")
    execute_from_command_line()
