"""What `Case` and `Preset` can do beyond other elements."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ._files import TemporaryFolder, replacing
from ._source import Source
from ._templates import notebook_html
from ._warnings import issue_warnings
from ._xml import attribute_texts, document_of
from .element import Element

if TYPE_CHECKING:
    from ._picture import Picture

# What draws is imported when it is needed, since pandas and Matplotlib are slow to load.


class Root(Element):
    """An element that is a whole file."""

    def to_xml(self) -> str:
        """Its XML, with paths that count from the working folder."""
        return document_of(self, Path.cwd()).text

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes its XML, with paths that count from the new file. Returns that one's path."""
        path = Path(path)
        text = document_of(self, path.absolute().parent).text
        with replacing(path) as temporary:
            temporary.write_text(text, encoding="utf-8")
        return path

    def _repr_html_(self) -> str:
        def rows(element: Element, depth: int) -> list[tuple[int, str, dict[str, str], str]]:
            own = (depth, element.tag, attribute_texts(element, Path.cwd()), element.text)
            return [own, *(row for child in element.children for row in rows(child, depth + 1))]

        return notebook_html("case", rows(self, 0))


class CaseRoot(Root):
    def check(self, device: str = "") -> None:
        """Raises `CaseError` for any mistake that `sphlume check` finds. It loads no hook or plug-in."""
        self._initial_state(device)

    def picture(self, field: str | None = None, device: str = "") -> "Picture":
        """The particles at the start, with the probes. It compiles no formula, and takes no step."""
        from .results import Results

        folder = self._initial_state(device)
        results = Results(folder.path, folder)
        return results.picture(field=field or ("spacing" if "finest_spacing" in results.setup else None))

    def _initial_state(self, device: str) -> TemporaryFolder:
        source, folder = Source.of(self), TemporaryFolder()
        try:
            description = source.read()
            with source.blamed():
                description.write_initial_state(device, folder.path)
        finally:
            issue_warnings(source.relocated)
        return folder
