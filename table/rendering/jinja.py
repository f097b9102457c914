"""The template environment, and the way that Python calls a macro."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from django.conf import settings
from django.template import engines
from django.templatetags.static import static
from django.utils.translation import get_language
from jinja2 import Environment, FileSystemBytecodeCache, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from campaigns import edits, pictures
from campaigns.actor import Actor, url
from campaigns.offers import Button
from rules import clock, words
from table.game import GAMES
from table.rendering.markdown import short_markdown


class Unindented(Extension):
    """Indentation is for whoever reads a template, and would go out with every page and update."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"^ +", "", source, flags=re.MULTILINE)


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    compiled = FileSystemBytecodeCache(str(settings.COMPILED_TEMPLATES))
    env = Environment(trim_blocks=True, lstrip_blocks=True, extensions=[Unindented], bytecode_cache=compiled, **options)
    env.globals |= {
        "_": words._,
        "ngettext": words.ngettext,
        "language": get_language,
        "url": url,
        "Button": Button,
        "address_of": address_of,
        "static": static if settings.DEBUG else lru_cache(static),
        "macro": macro,
        "pictures": pictures,
        "games": GAMES,
        "demo": settings.DEMO,
    }
    env.filters |= {
        "dice": words.dice,
        "signed": words.signed,
        "percent": words.percent,
        "average": words.average,
        "listing": words.listing,
        "dotted": words.dotted,
        "version": edits.version,
        "qr": qr,
        "short_markdown": short_markdown,
        "span": clock.span,
        "moment": clock.moment,
    }
    return env


def address_of(viewer: Actor, button: Button) -> str:
    address = viewer.url(button.tray or button.action, *button.args)
    return f"{address}?{urlencode(button.query)}" if button.query else address


def load_all() -> None:
    """Compile every template at start-up, so that nobody's first tap waits for a template to compile."""
    env = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in env.list_templates(filter_func=lambda name: name.endswith(".html") and not name.startswith("django/")):
        env.get_template(name)


@lru_cache(maxsize=0 if settings.DEBUG else None)
def macro(template: str, name: str) -> Callable[..., Markup]:
    return getattr(engines["jinja2"].env.get_template(template).module, name)  # type: ignore[attr-defined]


@lru_cache(maxsize=64)
def qr(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, light="#fff", border=3))
