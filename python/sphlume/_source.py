"""A case as the engine reads it, from a path, from XML or from elements."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias
from xml.etree import ElementTree

from numpy.typing import ArrayLike

from . import _engine
from ._warnings import issue_warnings
from ._xml import Document, document_of
from .attributes import Value, formula_of
from .element import Element
from .errors import CaseError

Variables: TypeAlias = Mapping[str, Value | ArrayLike]


def text_in(case: object) -> str | None:
    """The XML, unless this is a path. A declaration may follow blank lines, as it does in triple quotes."""
    if not isinstance(case, str) or not (start := case.lstrip("\ufeff \t\r\n")).startswith("<"):
        return None
    return start if start.startswith("<?xml") else case


def formulas_of(variables: Variables) -> dict[str, str]:
    formulas = {}
    for name, value in variables.items():
        try:
            formulas[name] = formula_of(value)
        except TypeError as wanted:
            raise CaseError(f"'{name}' takes {wanted}, and not {value!r:.80}.") from None
    return formulas


def digests_of(root: ElementTree.Element) -> tuple[str, str]:
    """Of a case with its includes and overrides: of all but its `Time`, which it loses, and of that."""
    times = root.findall("Time")
    for element in times:
        root.remove(element)
    rest, time = (hashlib.sha256(b"".join(map(ElementTree.tostring, part))) for part in ([root], times))
    return rest.hexdigest(), time.hexdigest()


@dataclass
class Source:
    """A case, and what is changed in it. Later changes to its elements do not reach it."""

    path: Path  # for a case in memory, a name in the folder that its paths count from
    text: str | None = None
    document: Document | None = None
    variables: dict[str, str] = field(default_factory=dict)
    limit: dict[str, str] = field(default_factory=dict)  # its `end` or its `steps`, if that is changed

    @staticmethod
    def of(
        case: "CaseLike",
        variables: Variables | None = None,
        end: float | None = None,
        steps: int | None = None,
    ) -> "Source":
        if end is not None and steps is not None:
            raise CaseError("give `end` or `steps`, not both.")
        if isinstance(case, Source):
            source = case
        elif isinstance(case, Element):
            document = document_of(case, case._origin.folder)
            source = Source(case._origin.folder / "<case>", document.text, document)
        elif (text := text_in(case)) is not None:
            source = Source(Path("<string>").absolute(), text)
        else:
            source = Source(Path(case).absolute())
        limit = formulas_of({name: n for name, n in (("end", end), ("steps", steps)) if n is not None})
        changed = source.variables | formulas_of(variables or {})
        return replace(source, variables=changed, limit=limit or source.limit)

    def read(self, more: Mapping[str, str] = {}) -> _engine.Case:
        assignments = [f"{name}={value}" for name, value in {**self.variables, **more}.items()]
        with self.blamed():
            return _engine.Case(
                self.path, self.text, assignments, self.limit.get("end"), self.limit.get("steps")
            )

    def check(self, more: Mapping[str, str] = {}) -> _engine.Case:
        """Raises for a mistake. Warnings are left to the reading that starts the run, so each comes once."""
        issue_warnings()  # Those of a run whose hook this is.
        try:
            return self.read(more)
        finally:
            _engine.take_warnings()

    def digests(self) -> tuple[str, str]:
        return digests_of(ElementTree.fromstring(self.check().flattened()))

    def relocated(self, message: str) -> str:
        """With the places where the elements were written."""
        return message if self.document is None else self.document.relocated(message, self.path)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Relocates the engine's refusal."""
        try:
            yield
        except CaseError as error:
            raise CaseError(self.relocated(str(error))) from None


CaseLike: TypeAlias = Element | str | os.PathLike[str] | Source
