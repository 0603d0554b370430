"""Reads cases, components and plug-ins into elements and their classes."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from . import _engine, elements
from ._classes import own_module
from ._origins import Origin
from .element import Element, python_name_of

__all__ = ["load_case", "load_classes"]

# These show an editor to the schema.
SCHEMA_HINTS = ("xmlns:xsi", "xsi:noNamespaceSchemaLocation")


def load_classes(
    file: str | os.PathLike[str] | None = None, *, plugin: str | os.PathLike[str] | None = None
) -> ModuleType:
    """A module with a class for each component that `file` is or includes, and for each tool of a plug-in.

    A case that holds one of their elements includes its file by itself. For a module that editors and type
    checkers can read, use the command `sphlume classes`.
    """
    paths = [None if path is None else Path(path) for path in (file, plugin)]
    module = ModuleType("sphlume.own_elements")
    module.__file__ = str(Path.cwd() / "<classes>")
    exec(own_module(paths[0], paths[1], Path.cwd()), vars(module))
    return module


def load_case(path: str | os.PathLike[str]) -> elements.Case:
    """The case in this XML file, as elements. Its comments are dropped, and its includes stay includes."""
    root = load_file(Path(path))
    if not isinstance(root, elements.Case):
        raise root._origin.mistake(f"this is a {root.tag}, and a case starts with <Case>.")
    return root


def load_file(path: Path) -> Element:
    root, origin = _engine.read_xml(path), Origin(str(path), 0, path.absolute().parent, is_xml=True)
    # Only a case with components of its own needs the files that it includes.
    modules = [elements] if tags_in(root) <= set(elements.__all__) else [elements, load_classes(path)]
    classes = [getattr(module, name) for module in modules for name in module.__all__]
    return element_of(root, origin, {(kind.tag, kind._tool_type): kind for kind in classes})


def tags_in(xml: _engine.XmlElement) -> set[str]:
    return {xml.tag}.union(*map(tags_in, xml.children))


def element_of(
    xml: _engine.XmlElement, origin: Origin, classes: Mapping[tuple[str, str], type[Element]]
) -> Element:
    """The classes are by their tags and their types of tool."""
    origin = replace(origin, line=xml.line)
    texts = {python_name_of(name): text for name, text in xml.attributes.items() if name not in SCHEMA_HINTS}
    if xml.tag == "Tool" and ("Tool", texts.get("type")) in classes:
        kind = classes["Tool", texts.pop("type")]
    elif (xml.tag, "") in classes:
        kind = classes[xml.tag, ""]
    else:
        remedy = _engine.suggest(xml.tag, [tag for tag, _ in classes])
        raise origin.mistake(f"a case has no element <{xml.tag}>. {remedy}")
    values = {
        name: kind._declared[name].parsed(text) if name in kind._declared else text
        for name, text in texts.items()
    }
    if xml.text.strip():
        if not kind._takes_text:
            raise origin.mistake(f"<{xml.tag}> takes no text, but has some.")
        values["text"] = xml.text
    element = kind.__new__(kind)
    element._construct([element_of(child, origin, classes) for child in xml.children], values, origin)
    return element
