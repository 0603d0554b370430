"""The manual as a site, and the gallery of examples."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html
from matplotlib.image import imread
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import gallery
from results import ROOT

DOCS = ROOT / "docs"
# What a reader searches for, and the page that must have it in its title or in a heading.
TERMS = {
    "bathymetry": "terrain",
    "Bingham": "viscosity",
    "boundary conditions": "walls",
    "breakwater": "porous",
    "CAD": "geometry",
    "checkpoint": "restart",
    "finite element": "loads",
    "floating": "bodies",
    "fluid-structure interaction": "elastic",
    "grid convergence": "converge",
    "heat transfer": "heat",
    "landslide": "granular",
    "mooring": "moorings",
    "MPI": "mpi",
    "multiphase": "fluids",
    "non-Newtonian": "viscosity",
    "open boundaries": "openings",
    "overtopping": "waves",
    "ParaView": "seeing",
    "periodic": "cases",
    "power take-off": "joints",
    "RAO": "analysis",
    "restart": "restart",
    "shifting": "model",
    "sloshing": "tutorials/tank",
    "STL": "geometry",
    "surface tension": "fluids",
    "turbulence": "model",
    "variable resolution": "refinement",
    "wave generation": "waves",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(folder)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def pages(site: Path) -> dict[Path, html.HtmlElement]:
    """All but the page for a server's error 404, whose links start at that server's root."""
    files = set(site.rglob("*.html")) - {site / "404.html"}
    return {file: html.fromstring(file.read_text()) for file in files}


def test_every_link_and_anchor_of_the_site_exists(pages: dict[Path, html.HtmlElement]) -> None:
    anchors = {file: set(page.xpath("//@id")) for file, page in pages.items()}
    broken = []
    for file, page in pages.items():
        for link in map(urlsplit, set(page.xpath("//@href | //@src"))):
            target = (file.parent / unquote(link.path)).resolve() if link.path else file
            exists = target.is_file() and (not link.fragment or link.fragment in anchors.get(target, ()))
            if not link.scheme and not exists:
                broken.append(f"{file}: {link.geturl()}")
    assert not broken


def test_the_site_loads_nothing_from_the_network(site: Path, pages: dict[Path, html.HtmlElement]) -> None:
    loaded = {address for page in pages.values() for address in page.xpath("//@src | //link/@href")}
    assert not [address for address in loaded if urlsplit(address).netloc]
    for sheet in site.rglob("*.css"):
        assert not re.search(r"""(url\(|@import )["']?(https?:)?//""", sheet.read_text()), sheet


def test_every_page_is_in_the_navigation(site: Path, pages: dict[Path, html.HtmlElement]) -> None:
    listed = set(pages[site / "index.html"].xpath("//nav[contains(@class, 'md-nav--primary')]//a/@href"))
    wanted = {page.relative_to(DOCS).with_suffix(".html").as_posix() for page in DOCS.rglob("*.md")}
    assert wanted - listed == set()


def test_files_outside_the_manual_are_shown_whole(site: Path, pages: dict[Path, html.HtmlElement]) -> None:
    for name in ("examples/dam_break/dam_break.xml", "resources/presets/delta_sph.xml"):
        (listing,) = pages[site / f"{name}.html"].xpath("//article//pre")
        assert listing.text_content().strip() == (ROOT / name).read_text().strip()


def test_no_markdown_is_left_in_the_text(site: Path, pages: dict[Path, html.HtmlElement]) -> None:
    """GitHub accepts some tables, lists and code blocks that Python-Markdown leaves as they are."""
    for file, page in pages.items():
        for text in page.xpath("//article//p/text()"):
            assert not re.search(r"```|\| --- \||\n(-|\d\.) ", text), f"{file}: {text}"
    assert "--device gpu|cpu|P:D" in pages[site / "cases.html"].text_content()


def test_the_search_index_has_the_terms_of_the_field(site: Path) -> None:
    entries = json.loads((site / "search/search_index.json").read_text())["docs"]
    for term, page in TERMS.items():
        titles = [entry["title"] for entry in entries if entry["location"].startswith(f"{page}.html")]
        assert term.lower() in " ".join(titles).lower(), f"{page}.md has no heading with '{term}'"
    assert not [entry["location"] for entry in entries if ".xml" in entry["location"]]


@pytest.fixture
def browser() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    for flag in ("headless", "no-sandbox", "disable-dev-shm-usage", "disable-background-networking"):
        options.add_argument(f"--{flag}")
    options.add_argument("--window-size=1400,900")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.mark.browser
def test_search_works_with_no_server(site: Path, browser: webdriver.Chrome) -> None:
    browser.get((site / "tutorials/tank.html").as_uri())
    browser.find_element(By.NAME, "query").send_keys("multiphase")
    wanted = f"a.md-search-result__link[href^='{(site / 'fluids.html').as_uri()}']"
    assert WebDriverWait(browser, 60).until(lambda _: browser.find_elements(By.CSS_SELECTOR, wanted))


def test_the_gallery_is_that_of_the_list_of_examples() -> None:
    assert gallery.PAGE.read_text() == gallery.gallery_page(), "Run scripts/gallery.py --only NAME."


def test_each_example_has_its_picture() -> None:
    names = {example.name for example in gallery.list_examples()}
    pictures = list(gallery.PICTURES.iterdir())
    assert {picture.stem for picture in pictures} == names
    assert set(gallery.SHOTS) <= names
    for picture in pictures:
        pixels = imread(picture)[..., :3].astype(float)
        is_coloured = pixels.max(axis=2) - pixels.min(axis=2) > 40
        assert is_coloured.sum() > 500, f"{picture.name} shows no flow and no curve"
    assert sum(picture.stat().st_size for picture in pictures) < 3e6
