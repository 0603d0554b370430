"""The values that the attributes of elements take, and how each kind is written in XML and read from it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._origins import Origin


@dataclass(frozen=True)
class Given:
    """The value of an attribute, and where it was written."""

    value: Any
    origin: Origin


class Node:
    """What attributes see of an `Element`."""

    _given: dict[str, Given]  # by the attributes' names in XML


Number: TypeAlias = float | np.floating[Any] | np.integer[Any] | str
"""Text is a formula."""
Vector: TypeAlias = Sequence[Number] | NDArray[Any] | str
"""Each component may be a formula, and so may the whole."""
Points: TypeAlias = Sequence[Vector] | NDArray[Any] | str
Value: TypeAlias = Number | Vector | Points
"""A number, a vector, or a matrix by its rows."""
Name: TypeAlias = str | Node
"""An element, such as a set, stands for its name."""
Names: TypeAlias = Name | Sequence[Name]
File: TypeAlias = str | os.PathLike[str]
Anything: TypeAlias = Value | Names | File

Accepted = TypeVar("Accepted")
INTEGER = re.compile(r"0|-?[1-9][0-9]*")
REAL = re.compile(r"-?([0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE]))([eE][-+]?[0-9]+)?")


def frozen(value: Any) -> Any:
    """In Python's own types, with tuples for lists and arrays: later changes to those do not reach a case."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    is_list = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    return tuple(map(frozen, value)) if is_list else value


def formula_of(value: object) -> str:
    """Text is a formula already. Numbers keep all their bits."""
    match frozen(value):
        case str(text):
            return text
        case int(whole):
            return str(int(whole))
        case float(real):
            return repr(real)
        case tuple(rows) if rows and all(isinstance(row, tuple) for row in rows):
            return f"mat({', '.join(f'vec({formula_of(row)})' for row in rows)})"
        case tuple(parts) if parts and not any(isinstance(part, tuple) for part in parts):
            return ", ".join(map(formula_of, parts))
    raise TypeError("a number, a vector, or a formula as text")


def value_in(formula: str) -> Any:
    """The number or the vector that a formula is. Any other stays text."""
    numbers = [
        int(part) if INTEGER.fullmatch(part) else float(part) if REAL.fullmatch(part) else None
        for part in formula.split(", ")
    ]
    return formula if None in numbers else numbers[0] if len(numbers) == 1 else tuple(numbers)


class Attribute(Generic[Accepted]):
    """An attribute of an element. It reads as None if it is not given, and assigning None takes it away."""

    def __init__(self, xml_name: str = "") -> None:
        """That is needed only if it is not the name in Python."""
        self.xml_name = self.name = xml_name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.xml_name = name, self.xml_name or name

    def __get__(self, element: Node | None, owner: type | None = None) -> Any:
        if element is None:
            return self
        given = element._given.get(self.xml_name)
        return None if given is None else given.value

    def __set__(self, element: Node, value: Accepted | None) -> None:
        self.assign(element, value, Origin.of_caller())

    def __delete__(self, element: Node) -> None:
        self.__set__(element, None)

    def assign(self, element: Node, value: object, origin: Origin) -> None:
        if value is None:
            element._given.pop(self.xml_name, None)
            return
        given = Given(frozen(value), origin)
        self.checked_text(given, origin.folder)
        element._given[self.xml_name] = given

    def checked_text(self, given: Given, folder: Path) -> str:
        """As it stands in an XML file in this folder."""
        try:
            return self._text(given, folder)
        except TypeError as wanted:
            raise given.origin.mistake(
                f"'{self.name}' takes {wanted}, and not {given.value!r:.80}."
            ) from None

    def parsed(self, text: str) -> Any:
        return text

    def _text(self, given: Given, folder: Path) -> str:
        """Raises a TypeError that says what it takes."""
        if not isinstance(given.value, str):
            raise TypeError("text")
        return given.value


class Formula(Attribute[Accepted]):
    def parsed(self, text: str) -> Any:
        return value_in(text)

    def _text(self, given: Given, folder: Path) -> str:
        return formula_of(given.value)


class PointList(Attribute[Accepted]):
    def parsed(self, text: str) -> Any:
        return tuple(map(value_in, text.split("; "))) if "; " in text else text

    def _text(self, given: Given, folder: Path) -> str:
        match given.value:
            case str(text):
                return text
            case tuple(points) if all(isinstance(point, tuple | str) for point in points):
                return "; ".join(map(formula_of, points))
        raise TypeError("a list of points, as in [(0, 0), (1, 0), (1, 1)]")


class Flag(Attribute[Accepted]):
    def parsed(self, text: str) -> Any:
        return {"true": True, "false": False}.get(text, text)

    def _text(self, given: Given, folder: Path) -> str:
        if not isinstance(given.value, bool | str):
            raise TypeError("True or False")
        return given.value if isinstance(given.value, str) else str(given.value).lower()


class Reference(Attribute[Accepted]):
    """To one element, by its name. An element that is renamed later is still the one that is meant."""

    def _text(self, given: Given, folder: Path) -> str:
        return self._name_of(given.value)

    def _name_of(self, value: object) -> str:
        if isinstance(value, Node) and "name" in value._given:
            return str(value._given["name"].value)
        if not isinstance(value, str):
            raise TypeError("a name, or an element that has one")
        return value


class References(Reference[Accepted]):
    def _text(self, given: Given, folder: Path) -> str:
        if isinstance(given.value, str):
            return given.value
        names = [*map(self._name_of, given.value if isinstance(given.value, tuple) else [given.value])]
        # A list with no comma is split at its spaces.
        return f"{names[0]}," if len(names) == 1 and " " in names[0] else ", ".join(names)


class FileName(Attribute[Accepted]):
    """A relative path counts from the working folder at the time, or from the XML file that it was in."""

    def _text(self, given: Given, folder: Path) -> str:
        if not isinstance(given.value, str | os.PathLike):
            raise TypeError("a path")
        path = os.fspath(given.value)
        if os.path.isabs(path) or folder == given.origin.folder:
            return str(path)
        return os.path.relpath(given.origin.folder.resolve() / path, folder.resolve())


class PresetName(FileName[Accepted]):
    """A file if there is one, and else the name of a shipped preset."""

    def _text(self, given: Given, folder: Path) -> str:
        if isinstance(given.value, str) and not (given.origin.folder / given.value).is_file():
            return given.value
        return super()._text(given, folder)


class Undeclared(Attribute[Accepted]):
    """An attribute of no declared type, such as a plug-in's. Its value tells its kind."""

    def _text(self, given: Given, folder: Path) -> str:
        first = given.value[0] if isinstance(given.value, tuple) and given.value else given.value
        kinds: dict[type, type[Attribute[object]]] = {bool: Flag, os.PathLike: FileName, Node: References}
        kind = next((kind for accepted, kind in kinds.items() if isinstance(first, accepted)), Formula)
        return kind()._text(given, folder)
