"""Pages that need no other file, from templates/."""

from ..views.feedback import answer_words
from ..views.markdown import as_html
from ..views.pages import templates
from .marks import mark_text

_PAGES = templates("homework", markdown=as_html, mark=mark_text, answer=answer_words)


def page(template: str, homework: object, **values: object) -> bytes:
    text = _PAGES.get_template(f"{template}.html").render(homework=homework, **values)
    return text.encode(errors="replace")  # a file's name may be invalid Unicode
