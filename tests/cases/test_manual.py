"""The snippets and the links of the manual."""

import os
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

import sphlume as package

from aquagpusph_harness import case
from harness import EXAMPLES, PACKAGES
from results import PROGRAM, ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    EXAMPLES / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A block with one of these builds, installs or measures. See ./bootstrap test-packages, and scripts/.
NOT_RUN = re.compile(r"^(\./bootstrap|sudo |pip |cmake --install|scripts/)", re.MULTILINE)

WATER = '<Fluid name="water" density="1000"><Box min="0, 0" max="4, 0.4"/></Fluid>'
TANK = '<Wall name="tank"><Tank min="0, 0" max="4, 2"/></Wall>'
FLAP = '<Body name="flap" density="500" hinge="3, 0.5"><Box min="2.9, 0.5" max="3.1, 0.9"/>{}</Body>'
FIELD = '<Variables><Field name="T" value="1400"/></Variables>'
# What a page's fragments of XML go into. By default they follow some water in a tank.
AROUND = {
    "bodies.md": WATER + TANK + "{}" + FLAP,
    "extending.md": WATER + TANK + "<Tools>{}{}</Tools>",
    "fluids.md": TANK + "{}{}",
    "geometry.md": "{}",
    "openings.md": TANK + FIELD + "{}{}",
    "viscosity.md": WATER + TANK + FIELD + "{}",
}
DAM_BREAK = "sphlume new dam_break; sphlume run dam_break/dam_break.xml"
# What a page says that its reader has.
BEFORE = {
    "aquagpusph.md": f"mkdir -p path/to/aquagpusph/resources; echo '{case()}' >Main.xml; echo 0 0 >in.dat",
    "geometry.md": f"cp {shlex.quote(str(EXAMPLES))}/vessel/vessel.stl .",
    "mpi.md": "export OMPI_ALLOW_RUN_AS_ROOT{,_CONFIRM}=1 OMPI_MCA_rmaps_base_oversubscribe=1",
    "output.md": DAM_BREAK,
    "python.md": "sphlume new heat",
    "restart.md": f"cp {shlex.quote(str(EXAMPLES))}/sloshing/sloshing.xml .",
    "seeing.md": DAM_BREAK,
    "spacing.md": "sphlume new dam_break",
}

HULL = ROOT / "docs/tutorials/hull.md"
# What that page's commands become when no run is long enough for waves. Its Python is left to a slow test.
SHORT_HULL = {
    'spacing="0.04"': 'spacing="0.1"',
    "--budget 30min": "--spacings 0.09,0.12,0.16 --end 0.05",
    " --from 9.6": "",
    "python3 page.py": "",
}

SHORT_COMMAND = """#!/bin/bash
[[ $1 == run ]] || exec {program} "$@"
words=() steps=4
while (($#)); do
  case $1 in --end | --steps) shift 2 && steps=6 ;; *) words+=("$1") && shift ;; esac
done
exec {program} "${{words[@]}}" --steps $steps
"""
SHORT_PYTHON = """#!{python}
import functools, runpy, sys, sphlume
sphlume.Simulation = functools.partial(sphlume.Simulation, steps=25)
runpy.run_path(sys.argv[1], run_name="__main__")
"""


def blocks_of(page):
    return [block for block in BLOCK.findall(page.read_text()) if block[0] and not NOT_RUN.search(block[2])]


def script_of(page):
    """Its Python is one program. That and the case of its fragments come last."""
    name = str(page.relative_to(ROOT)).removeprefix("docs/")
    lines, fragments, python = ["top=$PWD", BEFORE.get(name, "")], [], ""

    def save(file, text):
        lines.append(f"printf %s {shlex.quote(text)} > {file}")

    for language, file, text in blocks_of(page):
        if file:
            save(file, text)
        elif language == "sh":
            lines.append(text)
        elif language == "python":
            python += text
        elif language == "xml" and text.startswith("<Case"):
            save("whole.xml", text)
            lines.append("sphlume run whole.xml --overwrite")
        else:
            assert language == "xml", f"a block of '{language}' needs file=NAME"
            fragments.append(text)
    lines.append('cd "$top"')
    if fragments:
        around = AROUND.get(name, WATER + TANK + "{}" * len(fragments))
        assert around.count("{}") == len(fragments)
        body, dims = around.format(*fragments), 3 if name == "geometry.md" else 2
        save("parts.xml", f'<Case dims="{dims}" spacing="0.05">{body}<Time end="1"/></Case>')
        lines.append("sphlume run parts.xml")
    if python:
        save("page.py", python)
        lines.append("python3 page.py")
    return "\n".join(lines)


@pytest.mark.extension
@pytest.mark.parametrize("page", filter(blocks_of, PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_the_snippets_run(sphlume, tmp_path, page):
    sphlume.write("bin/sphlume", SHORT_COMMAND.format(program=shlex.quote(str(PROGRAM)))).chmod(0o755)
    sphlume.write("bin/python3", SHORT_PYTHON.format(python=sys.executable)).chmod(0o755)
    script = script_of(page)
    for long, short in SHORT_HULL.items() if page == HULL else ():
        script = script.replace(long, short)
    if "cmake" in script:
        install = ["cmake", "--install", PROGRAM.parent.parent, "--prefix", tmp_path / "installed"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    env = {
        "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
        "PYTHONPATH": str(PACKAGES),
        "CMAKE_PREFIX_PATH": str(tmp_path / "installed"),
        "CMAKE_GENERATOR": "Ninja",
    }
    # A failure before && would not end the script.
    command = ["bash", "-ex", "-c", script.replace(" && ", "; ")]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | env, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_the_hull_tutorial_gives_raos_and_loads(sphlume, tmp_path, monkeypatch):
    """One very coarse run stands for all those of the page."""
    blocks = blocks_of(HULL)
    for _, file, text in blocks:
        if file:
            sphlume.write(file, text)
    subprocess.run([sys.executable, "barge.py"], cwd=tmp_path, check=True)
    afloat = re.search(r"  Afloat: .*", HULL.read_text())[0]
    assert afloat in sphlume.command("check", "hull.xml")
    subprocess.run([PROGRAM, "run", "hull.xml", "--set", "spacing=0.125"], cwd=tmp_path, check=True)
    runs = [package.read(tmp_path / "hull-out") for _ in range(3)]
    for k, run in enumerate(runs):
        run.setup["spacing"] *= 1.5**k
    study = package.Convergence(None, [], runs, (0, 18), [], tmp_path)
    monkeypatch.setattr(package, "converge", lambda *_, **__: study, raising=False)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("".join(text for language, file, text in blocks if language == "python" and not file), names)

    # A barge of half a wavelength follows the surface and its slope for the most part.
    wavenumber = 3.067
    assert 0.4 < names["table"].loc["heave", "value"] < 1.2
    assert 0.4 < names["table"].loc["pitch", "value"] / wavenumber < 1.2
    worst, load = names["worst"], names["run"].probes["load.z"]
    assert worst.nodes["force.z"].sum() == pytest.approx(np.interp(worst.t, load.index, load), rel=0.05)
    assert (tmp_path / "pressure.png").exists()


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
            target = page.parent / file if file else page
            assert target.exists(), f"{page}: {file}"
            assert not anchor or anchor in anchors_of(target), f"{page}: {file}#{anchor}"
