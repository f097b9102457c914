"""Compiles templates to leaner Python than Jinja's own, through its `code_generator_class`.

A sheet makes some two thousand calls and writes as many values, and Jinja spent a quarter of the page's time
wrapping them. It takes for granted that autoescaping is on, and that no global function uses `pass_context`.
"""

from functools import lru_cache
from typing import Any

from jinja2 import nodes, runtime
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

escape_word = lru_cache(maxsize=4096)(escape)


def as_html(value: object) -> str:
    """`escape`, without making a new object for each value."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    return escape_word(value) if type(value) is str and len(value) < 64 else escape(value)


class Macro(runtime.Macro):
    def __call__(self, *args: Any, **options: Any) -> str:
        """Most calls name no argument, and need none of Jinja's sorting out."""
        lacking = self._argument_count - len(args)
        if options or lacking < 0 or self.caller or self.catch_kwargs or self.catch_varargs:
            return super().__call__(*args, **options)
        return str.__new__(Markup, self._func(*args, *[runtime.missing] * lacking))


class Generator(CodeGenerator):
    def write_commons(self) -> None:
        super().write_commons()
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import Macro, as_html as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Try a variable's attribute in place, and leave every other case to Jinja."""
        if not isinstance(node.node, nodes.Name):
            super().visit_Getattr(node, frame)
            return
        self.write("(found if (found := getattr(")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing else ")
        super().visit_Getattr(node, frame)
        self.write(")")
