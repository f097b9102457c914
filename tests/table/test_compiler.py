import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from table.compiler import Generator

SOURCE = """{% macro box(text) %}<b>{{ text }}{{ caller() if caller is defined }}</b>{% endmacro %}
{% for each in values %}{% call box(each) %}{{ loop.index }}{% endcall %}{{ box(text=each) ~ each }}{% endfor %}
{{ row.name }} {{ row.keys()|list }} {{ row.nothing is defined }}"""


def render(source, generator=None, **context):
    env = Environment(autoescape=True, undefined=StrictUndefined)
    env.code_generator_class = generator or env.code_generator_class
    return env.from_string(source).render(**context)


def test_templates_render_as_under_jinjas_own_compiler():
    values = [Markup("<i>"), "<i>", Markup("<i>"), "'\"&" * 40, 1, True, 1.0, None, ["<"]]
    context = {"values": values, "row": {"name": "<u>"}}
    assert render(SOURCE, Generator, **context) == render(SOURCE, **context)


@pytest.mark.parametrize("source", ["{{ nothing }}", "{{ nothing.name }}", "{{ row.nothing }}", "{{ nothing() }}"])
def test_what_is_undefined_is_still_an_error(source):
    with pytest.raises(UndefinedError):
        render(source, Generator, row={})
