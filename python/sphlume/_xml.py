"""Writes elements as XML, and takes the engine's messages on that XML back to where each was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from xml.sax.saxutils import escape

from ._origins import Origin
from .attributes import FileName, Given
from .element import Element

# XML would turn these into spaces, and a carriage return into a line feed. A `>` may stay as it is.
IN_ATTRIBUTES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;", "&gt;": ">"}


@dataclass(frozen=True)
class Line:
    text: str
    origin: Origin
    attribute_origins: dict[str, Origin]
    offset: int = 0  # from the first line of its element


@dataclass(frozen=True)
class Document:
    lines: list[Line]

    @property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    def relocated(self, message: str, path: Path) -> str:
        """The engine has read the text as if it were at this path."""
        place = re.compile(re.escape(str(path)) + r":(\d+)(?=(?:: (?:in )?'([^']*)')?)")

        def origin_of(match: re.Match[str]) -> Origin:
            line = self.lines[min(int(match[1]), len(self.lines)) - 1]
            return line.attribute_origins.get(match[2], line.origin)

        def reworded(line: str) -> str:
            start = place.match(line)
            quoted = origin_of(start).quoted() if start else ""
            return place.sub(lambda match: str(origin_of(match)), line) + quoted

        def in_code(match: re.Match[str]) -> str:
            line = self.lines[min(int(match[1]), len(self.lines)) - 1]
            return f"line {line.origin.line}" if line.origin.is_xml else f"the text's line {line.offset + 1}"

        if place.match(message):
            # An OpenCL compiler's log has only the numbers of a line and a column.
            message = re.sub(r"\bline (\d+)(?=:\d)", in_code, message)
        return "\n".join(map(reworded, message.split("\n")))


def document_of(root: Element, folder: Path) -> Document:
    """For a file in this folder. Each element starts a line, since the engine's messages name lines."""
    first, *others = lines_of(root, folder, "")
    includes = list(missing_includes(root, folder))
    return Document([first, *includes, *others])


def start_tag(tag: str, attributes: dict[str, str]) -> str:
    return f"<{tag}" + "".join(
        f' {name}="{escape(text, IN_ATTRIBUTES)}"' for name, text in attributes.items()
    )


def character_data(text: str) -> str:
    if "]]>" in text or "\r" in text:
        return escape(text, {"\r": "&#13;"})
    return f"<![CDATA[{text}]]>" if "<" in text or "&" in text else text


def attribute_texts(element: Element, folder: Path) -> dict[str, str]:
    texts = {each.xml_name: each.checked_text(given, folder) for each, given in element._attributes()}
    return {"name": texts["name"], "type": element._tool_type} | texts if element._tool_type else texts


def lines_of(element: Element, folder: Path, indent: str) -> Iterator[Line]:
    origin, origins = element._origin, {name: given.origin for name, given in element._given.items()}
    start, end = indent + start_tag(element.tag, attribute_texts(element, folder)), f"</{element.tag}>"
    if not (element.text or element.children):
        yield Line(f"{start}/>", origin, origins)
        return
    opening = f"{start}>{character_data(element.text)}{'' if element.children else end}"
    for offset, text in enumerate(opening.split("\n")):
        yield Line(text, replace(origin, line=origin.line + offset * origin.is_xml), origins, offset)
    for child in element.children:
        yield from lines_of(element._checked_child(child, origin), folder, indent + "  ")
    if element.children:
        yield Line(indent + end, origin, {})


def missing_includes(root: Element, folder: Path) -> Iterator[Line]:
    """The components and plug-ins that its elements come from, unless it names them itself."""
    files = [child._given["file"] for child in root.children if child.tag in ("Include", "Plugin")]
    named = {(file.origin.folder / file.value).resolve() for file in files}
    for element in root._descendants():
        for path in element._files:
            if path.resolve() not in named:
                named.add(path.resolve())
                given = Given(path.name, replace(element._origin, folder=path.parent))
                attributes = {"file": FileName[Path]().checked_text(given, folder)}
                tag = "Plugin" if element._tool_type else "Include"
                yield Line(f"  {start_tag(tag, attributes)}/>", element._origin, {})
