"""What the classes in `sphlume.elements` have in common."""

import copy
import inspect
import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from . import _engine
from ._origins import Origin
from .attributes import Attribute, Given, Node, Undeclared

Kind = TypeVar("Kind", bound="Element")
LINE_WIDTH = 100


class Element(Node):
    """An element of a case. Its children are given first, and then its attributes by keyword."""

    tag: ClassVar[str]
    children: list["Element"]
    text: str
    """What stands between its tags, such as a tool's statements."""

    _tool_type: ClassVar[str]
    _files: ClassVar[Sequence[Path]]  # that declare it, if it is not shipped
    _declared: ClassVar[dict[str, Attribute[Any]]]  # by their names in Python
    _required: ClassVar[list[str]]
    _takes_text: ClassVar[bool]
    _takes_any_attribute: ClassVar[bool]
    _origin: Origin

    def __init_subclass__(cls, tag: str = "", tool_type: str = "", files: Sequence[Path] = ()) -> None:
        """In a class with a `tag`, `__init__` is only a signature, for editors. This gives it its body."""
        if not tag:
            return
        parameters = inspect.signature(cls.__init__).parameters
        own = [each for each in parameters.values() if each.kind is each.KEYWORD_ONLY and each.name != "text"]
        cls.tag, cls._tool_type, cls._files = tag, tool_type, files
        cls._declared = {each.name: getattr(cls, each.name) for each in own}
        cls._required = [each.name for each in own if each.default is each.empty]
        cls._takes_text = "text" in parameters
        cls._takes_any_attribute = any(each.kind is each.VAR_KEYWORD for each in parameters.values())

        @wraps(cls.__init__)
        def construct(self: Element, /, *content: object, **attributes: object) -> None:
            self._construct(content, attributes, Origin.of_caller())

        cls.__init__ = construct  # type: ignore[assignment, method-assign]
        if tool_type:
            cls.type = tool_type  # type: ignore[attr-defined]

    def _construct(self, content: Sequence[object], attributes: Mapping[str, object], origin: Origin) -> None:
        vars(self).update(_given={}, _origin=origin, children=[], text="")
        if self._takes_text and content and isinstance(content[0], str):
            attributes, content = {"text": content[0], **attributes}, content[1:]
        self.children += [self._checked_child(child, origin) for child in content]
        for name, value in attributes.items():
            self._assign(name, value, origin)
        if missing := [name for name in self._required if attributes.get(name) is None]:
            raise origin.mistake(f"{type(self).__name__} needs {' and '.join(map(repr, missing))}.")

    def add(self, *children: "Element") -> None:
        """Puts these after the children that it has."""
        self.children += [self._checked_child(child, Origin.of_caller()) for child in children]

    def remove(self, element: "Element") -> None:
        """Takes out an element that this one holds, at any depth."""
        for parent in (self, *self._descendants()):
            if element in parent.children:
                return parent.children.remove(element)
        raise Origin.of_caller().mistake(f"this {type(self).__name__} does not hold that element.")

    def findall(self, kind: type[Kind]) -> list[Kind]:
        """The elements of this class that it holds, at any depth. Included files are not searched."""
        return [each for each in self._descendants() if isinstance(each, kind)]

    def find(self, kind: type[Kind], name: str | None = None) -> Kind:
        """The one element of this class that it holds, or the one of this name among them."""
        named = [(each._given["name"].value, each) for each in self.findall(kind) if "name" in each._given]
        found = self.findall(kind) if name is None else [each for own, each in named if own == name]
        if len(found) == 1:
            return found[0]
        wanted = kind.__name__ + ("" if name is None else f" named '{name}'")
        if found:
            remedy = "Choose with find(Class, name), or take them all with findall(Class)."
        elif name is None:
            remedy = "Add one."
        else:
            remedy = _engine.suggest(name, [own for own, _ in named])
        count = "more than one" if found else "no"
        raise Origin.of_caller().mistake(f"this {type(self).__name__} holds {count} {wanted}. {remedy}")

    def __getitem__(self, name: str) -> Any:
        """The element of this name, such as a set, a probe or a variable."""
        return self.find(Element, name)

    def __contains__(self, wanted: "str | Element") -> bool:
        """Whether it holds this element, or one of this name, at any depth."""
        return any(wanted in (each, with_names(each)) for each in self._descendants())

    def __iter__(self) -> Iterator["Element"]:
        return iter(self.children)

    def copy(self: Kind, **changes: object) -> Kind:
        """A deep copy, with these attributes changed."""
        twin = copy.deepcopy(self)
        for name, value in changes.items():
            setattr(twin, name, value)
        return twin

    def __repr__(self) -> str:
        """The Python that makes it."""
        arguments = [repr(self.text)] * bool(self.text) + [repr(child) for child in self.children]
        for attribute, given in self._attributes():
            arguments.append(f"{attribute.name}={with_names(given.value)!r}")
        line = f"{type(self).__name__}({', '.join(arguments)})"
        if len(line) <= LINE_WIDTH and "\n" not in line:
            return line
        lines = "".join(f"\n{argument}," for argument in arguments).replace("\n", "\n    ")
        return f"{type(self).__name__}({lines}\n)"

    # A type checker that saw these would take any misspelt name for an attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            if name.startswith("_") or name == "children":
                super().__setattr__(name, value)
            else:
                self._assign(name, value, Origin.of_caller())

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            if given := self._given.get(xml_name_of(name)):
                return given.value
            raise AttributeError(self._no_attribute(name))

    def _assign(self, name: str, value: object, origin: Origin) -> None:
        if name != "text" or not self._takes_text:
            self._attribute(name, origin).assign(self, value, origin)
        elif isinstance(value, str):
            vars(self)["text"] = value
        else:
            raise origin.mistake(f"'text' takes text, and not {value!r:.80}.")

    def _attribute(self, name: str, origin: Origin) -> Attribute[Any]:
        if name in self._declared:
            return self._declared[name]
        if not (self._takes_any_attribute and name.isidentifier()):
            raise origin.mistake(self._no_attribute(name))
        attribute = Undeclared[object](xml_name_of(name))
        attribute.name = python_name_of(attribute.xml_name)
        return attribute

    def _attributes(self) -> list[tuple[Attribute[Any], Given]]:
        """Those that are given, in the order of their declarations."""
        names = dict.fromkeys([*self._declared, *map(python_name_of, self._given)])
        attributes = [self._attribute(name, self._origin) for name in names]
        return [(each, self._given[each.xml_name]) for each in attributes if each.xml_name in self._given]

    def _no_attribute(self, name: str) -> str:
        remedy = _engine.suggest(name, [*self._declared])
        if python_name_of(name) in self._declared:
            remedy = f"Did you mean '{python_name_of(name)}'?"
        return f"{type(self).__name__} has no attribute '{name}'. {remedy}"

    def _checked_child(self, child: object, origin: Origin) -> "Element":
        """Whether this element may hold that one is left to the engine."""
        if isinstance(child, Element):
            return child
        if isinstance(child, list | tuple | Iterator) and all(isinstance(each, Element) for each in child):
            remedy = "Put * before a list of them."
        elif isinstance(child, type):
            remedy = f"Call it: {child.__name__}(...)."
        else:
            remedy = f"Give attributes by keyword, as in {next(iter(self._declared), 'name')}=..."
        raise origin.mistake(f"{type(self).__name__} can hold only elements, and not {child!r:.60}. {remedy}")

    def _descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child._descendants()


class Custom(Element):
    """An element that a component of the user's own declares."""


def with_names(value: object) -> object:
    """With their names in place of elements."""
    if isinstance(value, tuple):
        return tuple(map(with_names, value))
    return value._given["name"].value if isinstance(value, Element) and "name" in value._given else value


def python_name_of(xml_name: str) -> str:
    """A word that Python or `Element` has taken gets an underscore, as in `from_`."""
    name = re.sub(r"\W|^(?=\d)", "_", xml_name)
    is_taken = (
        keyword.iskeyword(name) or name in ("self", "tag", "text", "children") or hasattr(Element, name)
    )
    return f"{name}_" if is_taken else name


def xml_name_of(python_name: str) -> str:
    bare = python_name.removesuffix("_")
    return bare if python_name_of(bare) == python_name else python_name
