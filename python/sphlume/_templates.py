"""The templates of pages, and how they show numbers."""

import base64
from pathlib import Path
from typing import Any

import jinja2


def number_text(value: Any) -> str:
    """JSON has null for what is not finite."""
    if isinstance(value, list):
        return ", ".join(map(number_text, value))
    if isinstance(value, float) and 1e5 <= abs(value) < 1e7:  # As on a map.
        return f"{value:.9g}"
    return "∞" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.6g}"


def image_url(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def template(name: str, **filters: Any) -> jinja2.Template:
    """Whatever is put into a page stays text."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters |= {"number": number_text, "image_url": image_url, **filters}
    return pages.get_template(name)


def notebook_html(macro: str, *arguments: object) -> str:
    """What one of the macros in notebook.html makes of these."""
    return str(getattr(template("notebook.html").module, macro)(*arguments))
