"""`sphlume report`, as Chromium shows it."""

import html
import json
import os
import re
import shutil
import subprocess
import time

import numpy as np
import pandas as pd
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from sphlume import CaseError, read
from sphlume._measurements import read_measurements

from harness import EXAMPLES, tank_case
from results import PROGRAM

NAMES = ['<b>&"', "</script>$x^$"]
SLOSHING = f"""<Case>
  <Include file="{EXAMPLES}/sloshing/sloshing.xml"/>
  <Probes every="0.001">
    <Pressure name="&lt;b>&amp;&quot;" at="0, 0" with="tank"/>
    <Level name="&lt;/script>$x^$" at="0.3" with="tank"/>
  </Probes>
</Case>"""


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for argument in (
        "--headless",
        "--no-sandbox",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
    ):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = Service(shutil.which("chromedriver"), env=os.environ | {"LD_PRELOAD": ""})
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


def texts(browser, selector):
    return [
        found.get_attribute("textContent").strip()
        for found in browser.find_elements(By.CSS_SELECTOR, selector)
    ]


def open_report(browser, folder, tmp_path):
    """A copy that has nothing beside it."""
    browser.get(shutil.copy(folder / "report.html", tmp_path / "alone.html").as_uri())
    assert browser.get_log("browser") == []


@pytest.mark.extension
@pytest.mark.browser
def test_the_report_of_sloshing(sphlume, browser, tmp_path):
    results = sphlume.run(SLOSHING, "--set", "spacing=0.01", "--end", "0.4")
    shutil.copytree(results.folder, tmp_path / "<i>other")
    sphlume.write("lab.csv", "Run 7\nTime (ms);Sensor 1 (kPa);Notes\n0;0,5;calm\n200;7,5;\n")
    overlays = ["--overlay", "lab.csv", "--match", "P=Sensor 1", "--overlay", "<i>other"]
    assert "passing over Notes" in sphlume.command("report", results.folder, *overlays)
    open_report(browser, results.folder, tmp_path)

    assert texts(browser, "#status")[0].startswith("Finished at t = 0.4 s")
    titles = ["P", "load", "load.moment", *NAMES, "Energy", "Mass", "Fluid particles"]
    assert texts(browser, "figcaption strong") == titles
    assert f"to {results.probes[NAMES[0]].max():.6g} Pa" in texts(browser, "figcaption")[3]
    assert {*NAMES, "P, lab.csv", "load.x, <i>other"} <= set(texts(browser, ".legend span"))
    assert texts(browser, "section h2") == ["Loads"]
    assert (
        max(int(text) for text in texts(browser, "figure:first-of-type svg text") if text.isdigit()) >= 6000
    )
    assert {*NAMES, "0.01 m", "water", "1.6365"} <= set(texts(browser, "#setup td"))
    assert texts(browser, "b, i") == []
    assert texts(browser, "#case") == [(results.folder / "case.xml").read_text().strip()]
    assert texts(browser, "#lost") == ["None has left the domain."]
    assert any("model.forces" in tool or "model.pressure" in tool for tool in texts(browser, "#tools td"))

    image, slider = browser.find_element(By.ID, "frame"), browser.find_element(By.ID, "time")
    first = image.get_attribute("src")
    WebDriverWait(browser, 20, 0.05).until(lambda _: image.get_attribute("src") != first)
    slider.send_keys(Keys.HOME, Keys.END)
    assert (slider.get_attribute("value"), texts(browser, "#play")) == ("10", ["Play"])
    coloured = browser.execute_async_script("""
        const image = document.getElementById("frame"), done = arguments[0];
        image.decode().then(() => {
          const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
          pen.drawImage(image, 0, 0);
          const data = pen.getImageData(0, 0, image.naturalWidth, image.naturalHeight).data;
          const chroma = k => Math.max(...data.slice(k, k + 3)) - Math.min(...data.slice(k, k + 3));
          done(data.filter((_, k) => k % 4 == 0 && chroma(k) > 40).length / (data.length / 4));
        });""")
    assert 0.05 < coloured < 0.2  # The water fills a tenth of the picture.
    assert browser.get_log("browser") == []


@pytest.mark.browser
def test_a_run_that_is_going_has_a_report(sphlume, browser, tmp_path):
    case = sphlume.path_of(tank_case('<Output every="0.05"/>', '<Time end="1e4"/>'))
    folder = tmp_path / "case-out"
    with subprocess.Popen([PROGRAM, "run", case], cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
        try:
            while not (folder / "frames/tank_00003.hdf").exists() and run.poll() is None:
                time.sleep(0.05)
            sphlume.command("report", folder, "--frames", "3")
            assert run.poll() is None
        finally:
            run.kill()
    open_report(browser, folder, tmp_path)
    assert "still going" in texts(browser, "#status")[0]
    assert browser.find_element(By.ID, "time").get_attribute("max") == "2"
    assert "Energy" in texts(browser, "figcaption strong")


@pytest.mark.browser
def test_a_failed_run_shows_its_cause_and_its_losses(sphlume, browser, tmp_path):
    results = sphlume.run(tank_case('<Domain min="-1, -1" max="0.42, 1"/>', '<Time end="1"/>'), status=1)
    sphlume.command("report", results.folder)
    open_report(browser, results.folder, tmp_path)
    assert texts(browser, ".failed") == [results.summary["error"]]
    assert texts(browser, "#warnings li") == [results.summary["warnings"][0]["message"]]
    assert texts(browser, "#lost") == [f"{results.summary['lost_particles']} left the domain."]
    assert re.match(r"particle \d+ at \(0\.4", texts(browser, "#lost + details pre")[0])


FLUME = """<Case dims="2" spacing="0.05">
  <Fluid name="water" density="1000"><Box min="0, 0" max="6, 0.5"/></Fluid>
  <Wall name="flume"><Tank min="0, 0" max="6.4, 0.8"/><Box min="0, 0" max="2, 0.2"/></Wall>
  <Wall name="paddle">
    <Box min="6, 0" max="6.2, 0.8"/><Waves height="0.08" period="1.4" depth="0.5" direction="-x"/>
  </Wall>
  <Probes>{}<Pressure name="P" at="0, 0.3"/></Probes>
  <Time steps="1"/>
</Case>"""
# The first three stand in deep water. The others are as close together, but across a step in the floor.
GAUGES = {"<b>": 4.3, "b": 5, "c": 4.75, "d": 2.3, "e": 1.8, "f": 1.5}


def rewrite(folder, end, step, **tables):
    """Gives a run of one step a history. Each table is a function of the times."""
    t = pd.Index(np.arange(0, end, step), name="t")
    totals = read(folder).totals.iloc[0]
    for name, columns in {"totals": lambda _: dict(totals), **tables}.items():
        pd.DataFrame(columns(t.to_numpy()), t).to_csv(folder / f"{name}.csv")


def add_a_body(folder, **probe):
    """To what the report reads, which takes less time than to compile one."""
    setup = json.loads((folder / "setup.json").read_text())
    setup["sets"][1] |= {"fill": "rigid"}
    setup["probes"] += [probe] if probe else []
    (folder / "setup.json").write_text(json.dumps(setup))
    with (folder / "run-files.txt").open("a") as listing:
        listing.write("bodies.csv\n")


def rows(browser, section):
    """The first word of each cell, by the first cell of its row."""
    found = browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(r => [...r.cells].map(c => c.textContent))",
        f"#{section} tr",
    )
    return {name: [float(cell.split()[0]) for cell in cells] for name, *cells in found[1:]}


@pytest.mark.browser
def test_a_flume_gets_the_figures_of_its_waves_and_plots_that_zoom(sphlume, browser, tmp_path):
    gauges = "".join(f'<Level name="{html.escape(name)}" at="{x}"/>' for name, x in GAUGES.items())
    folder = sphlume.run(FLUME.format(gauges)).folder
    k, omega = 2 * np.pi / 2.571, 2 * np.pi / 1.4

    def level(t, x):
        waves = 0.04 * np.cos(omega * t + k * x) + 0.012 * np.cos(omega * t - k * x)
        return 0.5 + waves * np.clip((t - 4) / 2, 0, 1)

    def probes(t):
        impact = 2000 + np.interp(t, [12, 12.004, 12.1], [0, 6000, 0])
        caught = 0.003 * np.floor(t / 2.8)
        return {name: level(t, x) for name, x in GAUGES.items()} | {"P": impact, "V": caught}

    add_a_body(folder, name="V", kind="Volume")

    def bodies(t):
        """It follows half of the incident wave at its own place, an eighth of a period late."""
        return {"flume.x": 3.2 + 0 * t, "flume.y": 0.02 * np.cos(omega * (t - 0.175) + k * 3.2)}

    rewrite(folder, 28.5, 0.001, probes=probes, bodies=bodies)
    sphlume.command("report", folder, "--frames", 0)
    open_report(browser, folder, tmp_path)
    assert texts(browser, "section h2") == ["Waves", "Reflection", "Response", "Overtopping", "Loads"]
    assert texts(browser, "b, .doubt") == []
    height = 2 * abs(0.04 + 0.012 * np.exp(2j * k * 4.3))
    assert rows(browser, "waves")["<b>"][1:4] == pytest.approx([np.sqrt(2) * height, 1.4, 1.4], rel=0.01)
    (names, figures), *others = rows(browser, "reflection").items()
    assert (names, others) == ("b, c, <b>", [])
    assert figures[1:5] == pytest.approx([0.5, 0.113, 0.034, 0.3], rel=0.01)
    assert rows(browser, "response") == {"flume.y": pytest.approx([1.4, 0.5, -45, 1], rel=0.01)}
    assert rows(browser, "overtopping")["V"][2:] == pytest.approx([8, 53, 0.003], rel=0.05)
    assert rows(browser, "loads")["P (Pa)"][2:] == pytest.approx([8000, 12, 0.004, 1, 300, 300])

    # The impact is in the middle of the axes after the zoom, and has outlived the thinning of the rows.
    plot = browser.find_element(By.CSS_SELECTOR, 'svg[aria-label="P"]')
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", plot)

    def to(part):
        offset = round((84 + 700 * part - 400) * plot.size["width"] / 800)
        return ActionChains(browser, duration=0).move_to_element_with_offset(plot, offset, 0)

    def reading(part):
        to(part).perform()
        value, _, t, _ = texts(browser, 'svg[aria-label="P"] + ul output')[0].split()
        return float(t), float(value)

    def ticks(name):
        return set(texts(browser, f'svg[aria-label="{name}"] > text'))

    to(11.5 / 28.5).click_and_hold().perform()
    to(12.5 / 28.5).release().perform()
    t, value = reading(0.55)
    assert t == pytest.approx(12.05, abs=0.04)
    assert value == pytest.approx(probes(np.array([t]))["P"][0], rel=1e-5)
    assert {"11.8", "8000"} <= ticks("P") and "11.8" in ticks("b") and "11.8" not in ticks("Spectra")
    to(0.5).double_click().perform()
    assert reading(0.9) == pytest.approx((0.9 * 28.5, 2000), abs=0.1) and "11.8" not in ticks("b")
    assert browser.get_log("browser") == []

    sphlume.command("report", folder, "--frames", 0, "--from", 20, "--to", 22)
    open_report(browser, folder, tmp_path)
    assert texts(browser, "section h2") == ["Waves"] and "needs 3" in texts(browser, ".doubt")[0]


@pytest.mark.browser
def test_a_body_in_still_water_gets_its_decay(sphlume, browser, tmp_path):
    folder = sphlume.run(tank_case()).folder
    add_a_body(folder)
    rewrite(
        folder, 5, 0.01, bodies=lambda t: {"tank.x": t**2, "tank.y": 1 + np.exp(-0.7 * t) * np.cos(7 * t)}
    )
    sphlume.command("report", folder, "--frames", 0)
    open_report(browser, folder, tmp_path)
    assert texts(browser, "section h2") == ["Decay"]
    found = rows(browser, "decay")
    assert list(found) == ["tank.y"]
    assert found["tank.y"][1:5] == pytest.approx([0.8976, 0.8931, 0.0995, 1], rel=0.001)
    assert "Widen the window" in sphlume.command("report", folder, "--from", 6, status=2)


def test_a_folder_with_no_run_is_refused(sphlume):
    assert "there is no run here" in sphlume.command("report", ".", status=2)


@pytest.mark.extension
@pytest.mark.parametrize(
    "text",
    [
        "t,P,load.x\n0,1500,2\n0.5,2500,3\n",
        "\ufeffTank test\r\n\r\nLOAD_X;Time (ms);p (KPA)\r\n3;500;2,5\r\n;;\r\n2;0;1,5\r\n",
        "# time\tP\tload.x\ns\tmbar\tkN/m\n0\t15\t0.002\n0.5\t25\t0.003\n",
        "t/s,P/kPa,load.x\n0,1.5,2\n0.2,,NaN\n0.5,2.5,3\n0.7,#N/A\n",
        "time_exp,P,Time (ms),load.x\n0.5,2500,0,2\n0,1500,500,3\n0.9,,,\n",
    ],
)
def test_measurements_are_read_however_they_were_saved(sphlume, text):
    curves, unmatched = read_measurements(sphlume.write("lab.csv", text), {"P": "Pa", "load.x": "N/m"}, {})
    table = {name: curve.to_dict() for name, curve in curves.items()}
    assert (table, unmatched) == ({"P": {0: 1500, 0.5: 2500}, "load.x": {0: 2, 0.5: 3}}, [])


@pytest.mark.extension
def test_match_names_the_times_and_the_columns_of_tables_and_of_other_runs(sphlume):
    run = sphlume.run(tank_case('<Probes><Level name="a" at="0.1"/></Probes>'))
    other = sphlume.run(tank_case('<Probes><Level name="b" at="0.1"/></Probes>'))
    sphlume.write("lab.csv", "Zeit (ms);b (mm)\n0;300\n1;299\n")
    curves, _ = read_measurements(sphlume.folder / "lab.csv", {"a": "m"}, {"t": "Zeit", "a": "b"})
    assert curves["a"].to_dict() == pytest.approx({0: 0.3, 0.001: 0.299})
    report = ["report", run.folder, "--overlay", other.folder]
    sphlume.command(*report, "--overlay", "lab.csv", "--match", "t=Zeit", "--match", "a=b")
    page = (run.folder / "report.html").read_text()
    assert "a, lab.csv" in page
    assert "a, out2" in page
    assert "no --overlay has a column 'c'" in sphlume.command(*report, "--match", "a=c", status=2)


@pytest.mark.extension
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,P\n0,1\n", "lab.csv:1: no line here is a header with a column 't' or 'time'"),
        ("t,Q\n0,1\n", "lab.csv:1: .* --match 'P=Q'"),
        ("t,P (mPa)\n0,1\n", "lab.csv:1: the column 'P' cannot be in 'mPa'"),
        ("t,P,p\n0,1,2\n", "two columns stand for 'P'"),
        ("t,P\n0,1\n1,high\n", "lab.csv:3: .*'high'"),
        ("t,P\n", "no rows"),
    ],
)
def test_measurements_that_are_unclear_are_refused(sphlume, text, words):
    with pytest.raises(CaseError, match=words):
        read_measurements(sphlume.write("lab.csv", text), {"P": "Pa"}, {})
