"""MkDocs hooks, which let the same pages be read in the repository and as a site.

A page may link to any file or folder of the repository. In the site, a linked Markdown file becomes a page,
any other file becomes a page that shows its text, and a folder becomes a list of its files.
"""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
# Code comes first in the pattern, so that what looks like a link in it is passed over.
CODE_OR_LINK = re.compile(
    r"^```.*?^```+$|`[^`\n]*`|\]\((?![a-z]+:)(?P<path>[^)#\s]+)", re.MULTILINE | re.DOTALL
)
LANGUAGES = {".xml": "xml", ".py": "python", ".cpp": "cpp", ".hpp": "cpp", ".cl": "c"}
# A page that is opened from a folder may neither fetch the search index nor start a worker from a file.
# This script hands both to the theme.
SEARCH_SCRIPT = """var __index = {index};
var __search = {{index: Promise.resolve(__index)}};
if (location.protocol === "file:") {{
  const source = URL.createObjectURL(new Blob([{worker}]));
  window.Worker = class extends Worker {{ constructor() {{ super(source); }} }};
}}
"""

# Holds the generated pages until the process ends.
staging = TemporaryDirectory(prefix="sphlume-manual-")
# The file or folder that each page stands for, by the page's path in the site.
origins: dict[str, Path] = {}


def site_path(path: Path) -> str:
    """The path of the page that stands for a file or a folder."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    if path.is_dir():
        return (path / "files.md").relative_to(ROOT).as_posix()
    return path.relative_to(ROOT).as_posix().removesuffix(".md") + ".md"


def folder_of(origin: Path) -> Path:
    """The folder that a page's links start from."""
    return origin if origin.is_dir() else origin.parent


def markdown_of(origin: Path) -> str:
    if origin.suffix == ".md":
        return origin.read_text()
    title = f"# {origin.relative_to(ROOT).as_posix()}\n\n"
    if origin.is_dir():
        names = sorted(entry.name for entry in origin.iterdir() if entry.is_file())
        return title + "".join(f"- [{name}]({name})\n" for name in names)
    try:
        return f"{title}````{LANGUAGES.get(origin.suffix, 'text')}\n{origin.read_text().rstrip()}\n````\n"
    except UnicodeDecodeError:
        return f"{title}This is a binary file. Take it from Sphlume's source tree.\n"


def linked_paths(origin: Path) -> Iterator[Path]:
    for match in CODE_OR_LINK.finditer(markdown_of(origin)):
        if match["path"]:
            yield Path(os.path.normpath(folder_of(origin) / match["path"]))


def on_files(files: Any, config: Any) -> None:
    """Adds a page for everything outside docs/ that can be reached by links."""
    origins.clear()
    origins.update({file.src_uri: DOCS / file.src_uri for file in files.documentation_pages()})
    waiting = list(origins.values())
    while waiting:
        for path in linked_paths(waiting.pop()):
            # MkDocs itself reports a link to nothing.
            if path.is_relative_to(DOCS) or not path.exists() or site_path(path) in origins:
                continue
            page = Path(staging.name, site_path(path))
            page.parent.mkdir(parents=True, exist_ok=True)
            page.write_text(markdown_of(path))
            files.append(
                File(site_path(path), staging.name, config["site_dir"], config["use_directory_urls"])
            )
            origins[site_path(path)] = path
            waiting.append(path)


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    here = page.file.src_uri

    def relink(match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        target = Path(os.path.normpath(folder_of(origins[here]) / match["path"]))
        return "](" + os.path.relpath(site_path(target), os.path.dirname(here) or ".")

    # The name under which a reader saves a snippet becomes its title.
    markdown = re.sub(r"^(```\w+) file=(\S+)$", r'\1 title="\2"', markdown, flags=re.MULTILINE)
    return CODE_OR_LINK.sub(relink, markdown)


def on_page_content(html: str, **_: Any) -> str:
    """In a table's code, GitHub needs a bar escaped, and Python-Markdown would show the backslash."""
    return re.sub(r"<td>.*?</td>", lambda cell: cell[0].replace("\\|", "|"), html)


def on_post_page(html: str, page: Any, **_: Any) -> str:
    """Loads the search script before the theme's own."""
    script = "../" * page.file.src_uri.count("/") + "search/search_index.js"
    return re.sub(r'(?=<script src="[^"]*/bundle\.)', f'<script src="{script}"></script>', html)


def on_post_build(config: Any) -> None:
    """Keeps listings of source files out of the search, and writes the search script."""
    site = Path(config["site_dir"])
    index = json.loads((site / "search/search_index.json").read_text())
    prose = {page.removesuffix(".md") + ".html" for page, origin in origins.items() if origin.suffix == ".md"}
    index["docs"] = [entry for entry in index["docs"] if entry["location"].partition("#")[0] in prose]
    (site / "search/search_index.json").write_text(json.dumps(index))
    worker = next(site.glob("assets/javascripts/workers/search.*.js")).read_text()
    script = SEARCH_SCRIPT.format(index=json.dumps(index), worker=json.dumps(worker))
    (site / "search/search_index.js").write_text(script)
