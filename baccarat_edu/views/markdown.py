"""Dollar signs and titles in Markdown, so that a notebook and a page show them alike."""

import re

import mistune
from latex2mathml.converter import convert as mathml
from markupsafe import Markup, escape

# Code, a formula or one dollar sign. As in pandoc, a formula has no space just inside its dollar
# signs and no digit just after them, so "$5 or $10" is none.
_DOLLARS = re.compile(
    r"(`+).*?\1|\$\$.+?\$\$|\$(?!\s)(?:\\.|[^$\n\\])+?(?<!\s)\$(?!\d)|\\?\$", re.DOTALL
)
# In an element of its own, a dollar sign is never paired with another by MathJax.
_NOTEBOOK_DOLLAR = r"<span>\$</span>"


def for_notebook(text: str, dollar: str = _NOTEBOOK_DOLLAR) -> str:
    return _DOLLARS.sub(lambda found: dollar if found[0] in ("$", r"\$") else found[0], text)


def as_plain_text(title: str) -> str:
    """Markdown that shows exactly these characters."""
    return re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", title).replace("$", _NOTEBOOK_DOLLAR)


def as_html(text: str) -> Markup:
    return Markup(_to_html(for_notebook(text, dollar=r"\$")))


def _formula(tex: str, display: str) -> str:
    try:
        # As an operator, the comma in 1{,}365 would get a space after it.
        return mathml(tex.replace("{,}", r"{\text{,}}"), display=display)
    except Exception:  # latex2mathml has many kinds of error, and no common one
        return f"<code>{escape(tex)}</code>"


class MathRenderer(mistune.HTMLRenderer):
    """Formulas as MathML, which a browser draws and prints without a script."""

    def inline_math(self, text: str) -> str:
        return _formula(text, "inline")

    def block_math(self, text: str) -> str:
        return _formula(text, "block")


_to_html = mistune.create_markdown(renderer=MathRenderer(escape=True), plugins=["table", "math"])
