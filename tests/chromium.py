"""Finds a browser for the tests. Run as a module, it fails if there is none."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find(playwright):
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    found = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    return found if Path(found).exists() else None


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        sys.exit(find(playwright) is None)
