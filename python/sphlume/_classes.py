"""Writes a module of classes from the engine's declarations of elements and tools."""

import json
import os
import re
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path

from . import _engine
from ._engine import AttributeDeclaration, ElementDeclaration
from .element import python_name_of
from .errors import CaseError

LINE_WIDTH = 110
# For each type of attribute: the class that writes it, and the values that it takes.
KINDS = {
    "number": ("Formula", "Number"),
    "vector": ("Formula", "Vector"),
    "value": ("Formula", "Value"),
    "points": ("PointList", "Points"),
    "flag": ("Flag", "bool"),
    "name": ("Reference", "Name"),
    "names": ("References", "Names"),
    "file": ("FileName", "File"),
    "preset": ("PresetName", "File"),
    "text": ("Attribute", "str"),
    "any": ("Undeclared", "Anything"),
}
BASES = {"Case": "CaseRoot", "Preset": "Root"}
OF_ATTRIBUTES = {name for kind in KINDS.values() for name in kind} - {"bool", "str"}
# No class may hide one of these.
IMPORTED = {*OF_ATTRIBUTES, *BASES.values(), "Custom", "Element", "Literal", "Path", "HERE"}

SHIPPED_HEADER = '''"""A class for each element of a case, and for each type of tool.

This file is generated from the declarations of the components and the tools. Change those, and then renew it:

    build/bin/sphlume classes -o python/sphlume/elements.py
"""
'''
OWN_HEADER = '''"""Classes for components and plug-ins, which `sphlume classes` has generated."""
'''


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def class_name(element: ElementDeclaration) -> str:
    """That of the tool `pair-histogram` is `PairHistogramTool`."""
    if not element.tool_type:
        return python_name_of(element.tag) + "_" * (element.tag in IMPORTED)
    return python_name_of("".join(map(str.capitalize, re.split(r"[\W_]", element.tool_type))) + "Tool")


def kind_of(attribute: AttributeDeclaration) -> tuple[str, str]:
    choices = attribute.choices
    are_numbers = all(re.fullmatch(r"0|[1-9][0-9]*", choice) for choice in choices)
    listed = f"Literal[{', '.join(choices if are_numbers else map(literal, choices))}]"
    if attribute.type == "choice":
        return "Formula" if are_numbers else "Attribute", listed
    writer, accepted = KINDS[attribute.type]
    return writer, f"{listed} | {accepted}" if attribute.type == "preset" and choices else accepted


def wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text, LINE_WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def prose(markdown: str, indent: str) -> list[str]:
    """As lines of a docstring, in which it stays text."""
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", markdown).rstrip(".") + "."
    text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return [line for part in text.split("\n\n") for line in ["", *wrapped(part, indent)]][1:]


def docstring_of(element: ElementDeclaration) -> list[str]:
    """In NumPy's style."""
    first, *others = prose(element.help or f"The element {element.tag}", " " * 7)
    lines = [f'    """{first.lstrip()}', *(line[3:] for line in others)]
    if element.attributes or element.text:
        lines += ["", "    Parameters", "    ----------"]
    if element.text:
        lines += ["    text", *prose(element.text, " " * 8)]
    for attribute in element.attributes:
        notes = [f"in {attribute.unit}"] * bool(attribute.unit) + ["required"] * attribute.is_required
        notes += [", ".join(attribute.choices)] * (attribute.type != "flag" and bool(attribute.choices))
        heading = " : ".join(filter(None, [python_name_of(attribute.name), ", ".join(notes)]))
        lines += [line.removesuffix(".") for line in prose(heading, " " * 4)]
        lines += prose(attribute.help, " " * 8) if attribute.help else []
    return [*lines, '    """']


def parameters_of(element: ElementDeclaration, children: list[str]) -> list[str]:
    """Those of `__init__`, as lines."""
    held = " | ".join([*children, *["Custom"] * (element.tag not in ("Tool", "Tools", "Variables"))])
    lines = ["self,", *(["/,"] if element.takes_any_attribute else [])]
    if children:
        lines += textwrap.wrap(f"*children: {held},", LINE_WIDTH - 12, subsequent_indent="    ")
    lines += ['text: str = "",'] * bool(element.text) + ["*,"] * bool(element.attributes and not children)
    for attribute in element.attributes:
        default = "" if attribute.is_required else " | None = None"
        lines.append(f"{python_name_of(attribute.name)}: {kind_of(attribute)[1]}{default},")
    return lines + ["**others: Anything,"] * element.takes_any_attribute


def class_of(element: ElementDeclaration, children: list[str], files: list[str], inherited: set[str]) -> str:
    options = [f"tag={literal(element.tag)}"]
    options += [f"tool_type={literal(element.tool_type)}"] * bool(element.tool_type)
    options += [f"files=[{', '.join(f'HERE / {literal(file)}' for file in files)}]"] * bool(files)
    base = "Tool" if element.tool_type else "Custom" if files else BASES.get(element.tag, "Element")
    lines = [f"class {class_name(element)}({base}, {', '.join(options)}):", *docstring_of(element), ""]
    own = [each for each in element.attributes if not (element.tool_type and each.name in inherited)]
    for attribute in own:
        name, (writer, accepted) = python_name_of(attribute.name), kind_of(attribute)
        lines.append(
            f"    {name} = {writer}[{accepted}]({literal(attribute.name) * (name != attribute.name)})"
        )
    lines += [""] * bool(own) + ["    def __init__("]
    lines += [f"        {line}" for line in parameters_of(element, children)]
    return "\n".join([*lines, "    ) -> None: ..."])


def import_of(module: str, names: Iterable[str], code: str) -> list[str]:
    """Of those names that the code uses outside its docstrings."""
    words = set(re.findall(r"\w+", re.sub(r'(?s)""".*?\n    """', "", code)))
    used = sorted(words & set(names))
    if len(line := f"from {module} import {', '.join(used)}") > LINE_WIDTH:
        return [f"from {module} import (", *(f"    {name}," for name in used), ")"]
    return [line] * bool(used)


def module_of(
    header: str, classes: Mapping[str, str], shipped_names: Iterable[str] = (), preamble: str = ""
) -> str:
    code = "\n\n\n".join([*filter(None, [preamble]), *classes.values()])
    groups = [
        ["from __future__ import annotations"],
        import_of("pathlib", ["Path"], code) + import_of("typing", ["Literal"], code),
        [
            *import_of("sphlume._case", BASES.values(), code),
            *import_of("sphlume.attributes", OF_ATTRIBUTES, code),
            *import_of("sphlume.element", ["Custom", "Element"], code),
            *import_of("sphlume.elements", shipped_names, code),
        ],
        ["__all__ = [", *wrapped(" ".join(f"{literal(name)}," for name in sorted(classes)), "    "), "]"],
    ]
    top = "\n\n".join("\n".join(group) for group in groups if group)
    return f"{header}\n# fmt: off\n# ruff: noqa: RUF002\n\n{top}\n\n\n{code}\n"


def usable_elements(declared: Mapping[str, ElementDeclaration]) -> dict[str, ElementDeclaration]:
    """Those that a case or a preset can hold, at any depth, and those two."""
    tags = [*BASES]
    for tag in tags:
        tags += [child for child in declared[tag].children if child not in tags]
    return {tag: declared[tag] for tag in sorted(tags)}


def classes_of(
    chosen: Iterable[tuple[ElementDeclaration, list[str]]], declared: Mapping[str, ElementDeclaration]
) -> dict[str, str]:
    """Takes each element with the files that declare it."""
    inherited = {attribute.name for attribute in declared["Tool"].attributes}
    return {
        class_name(element): class_of(
            element, sorted(class_name(declared[tag]) for tag in element.children), files, inherited
        )
        for element, files in chosen
    }


def shipped_module() -> str:
    declared = usable_elements(_engine.element_declarations(None))
    elements = [*declared.values(), *_engine.tool_declarations(None)]
    return module_of(SHIPPED_HEADER, classes_of(((element, []) for element in elements), declared))


def own_module(file: Path | None, plugin: Path | None, folder: Path) -> str:
    """For a file in this folder: the components that `file` is or includes, and the tools of the plug-in."""
    if plugin and not plugin.is_file():
        raise CaseError(f"{plugin}: there is no such plug-in.")
    declared = usable_elements(_engine.element_declarations(file))
    own = [(element, element.files) for element in declared.values() if element.files]
    own += [(tool, [plugin]) for tool in _engine.tool_declarations(plugin)] if plugin else []
    chosen = [
        (element, [os.path.relpath(path.resolve(), folder.resolve()) for path in paths])
        for element, paths in own
    ]
    shipped = [tag for tag, element in declared.items() if not element.files]
    preamble = "HERE = Path(__file__).resolve().parent"
    return module_of(OWN_HEADER, classes_of(chosen, declared), shipped, preamble)
