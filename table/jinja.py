"""The template environment, and the way that Python calls a macro."""

from collections.abc import Callable
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import segno
from django.conf import settings
from django.template import engines
from django.templatetags.static import static
from jinja2 import Environment, FileSystemBytecodeCache, StrictUndefined
from markupsafe import Markup

from campaigns import edits, journal, pictures
from campaigns.actor import url
from rules import clock, terms, turns, words
from sheets import library
from table.fields import control_for
from table.games import GAMES
from table.markdown import markdown
from table.state import CAST_PAGE


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    compiled = FileSystemBytecodeCache(str(settings.COMPILED_TEMPLATES))
    env = Environment(trim_blocks=True, lstrip_blocks=True, bytecode_cache=compiled, **options)
    env.globals |= {game.slug: SimpleNamespace(**game.rules) for game in GAMES.values()}
    env.globals |= {
        "_": words._,
        "ngettext": words.ngettext,
        "language": words.catalog.info().get("language", "en"),
        "url": url,
        "static": static if settings.DEBUG else lru_cache(static),
        "macro": macro,
        "control_for": control_for,
        "pictures": pictures,
        "games": GAMES,
        "journal": journal,
        "stamp": turns.stamp,
        "library": library,
        "cast_page": CAST_PAGE,
        "demo": settings.DEMO,
    }
    env.filters |= {
        "dice": words.dice,
        "signed": words.signed,
        "percent": words.percent,
        "listing": words.listing,
        "spell_out": terms.spell_out,
        "version": edits.version,
        "qr": qr,
        "markdown": markdown,
        "fold": words.fold,
        "moment": clock.moment,
        "span": clock.span,
    }
    return env


def load_all() -> None:
    """At start-up, so that nobody's first tap waits for a template to compile."""
    env = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in env.list_templates(filter_func=lambda name: name.endswith(".html") and not name.startswith("django/")):
        env.get_template(name)


@lru_cache(maxsize=0 if settings.DEBUG else None)
def macro(template: str, name: str) -> Callable[..., Markup]:
    return getattr(engines["jinja2"].env.get_template(template).module, name)  # type: ignore[attr-defined]


@lru_cache(maxsize=64)
def qr(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, light="#fff", border=3))
