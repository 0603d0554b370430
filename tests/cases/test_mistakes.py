"""A wrong case ends with status 2, and a run that fails with status 1. Both say where and why."""

import os
import re

import pytest

from harness import tank_case


def tool(attributes, text=""):
    return f'<Tools><Tool name="mine" {attributes}>{text}</Tool></Tools>'


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('<Outpt every="1"/>', "'Output'"),
        ('<Output evry="1"/>', "'every'"),
        ('<Output fields="u, rhoo"/>', "'rho'"),
        ('<Output every="-1"/>', "positive"),
        ('<Box min="0, 0" max="1, 1"/>', "belongs in"),
        ('<Model alfa="1"/>', "'alpha'"),
        ('<Include file="missing.xml"/>', "missing.xml"),
        ('<Include file="case.xml"/>', "includes itself"),
        ('<Variables><Variable name="a" value="0,55"/></Variables>', "decimal point"),
        ('<Variables><Variable name="a" value="a + 1"/></Variables>', "itself"),
        ('<Variables><Variable name="rho"/></Variables>', "'rho'"),
        ('<Variables><Field name="a" value="0 / 0"/></Variables>', "no number"),
        ('<Wall name="b"><Box min="0, 0, 0" max="1, 1"/></Wall>', "2 components"),
        ('<Wall name="b"><Box min="1, 0" max="0, 1"/></Wall>', "below 'max'"),
        ('<Wall name="b"><Box min="0, 0"/></Wall>', "'max'"),
        ('<Wall name="tank"><Box min="0.8, 0" max="1, 1"/></Wall>', "already"),
        ('<Fluid name="b" density="1"><Box min="0, 0.5" max="1, 0.501"/></Fluid>', "no particle"),
        ('<Fluid name="b" density="1"><Box min="0, 0" max="4000, 3000"/></Fluid>', "in metres"),
        ('<Probes><Force name="f" on="water"/></Probes>', "must name walls"),
        ('<Probes><Pressure name="a" at="0.5, -0.03"/></Probes>', "inside a solid"),
        (tool('type="eech"', "p = 0;"), "'each'"),
        (tool('type="each" on="watr"', "p = 0;"), "'water'"),
        (tool('type="each" after="rate"', "p = 0;"), "'rates'"),
        (tool('type="each"', "p = spacng;"), "'spacing'"),
        (tool('type="each"', "u = u + 1;"), "column"),
        (tool('type="each"', "p = p_j;"), 'type="pairs"'),
        (tool('type="each"', "p = p < 0 ? 0 : p;"), "&lt;"),
        (tool('type="each"', "dudt += g;"), 'after="rates"'),
        (tool('type="each" run="probes"', "u = 0;"), "must not change the flow"),
        (tool('type="pairs"', "p = 1;"), "+="),
        (tool('type="kernel"', "__kernel void k(int spacing) {}"), "float"),
        (tool('type="kernel"', "__kernel void k() { nonsense }"), "does not compile"),
    ],
)
def test_a_mistake_is_refused_at_its_line_with_a_remedy(sphlume, line, expected):
    results = sphlume.run(tank_case(line), status=2)
    assert re.search(r"^case\.xml:4:", sphlume.printed, re.MULTILINE), sphlume.printed
    assert expected in sphlume.printed
    assert not results.folder.exists()


def test_a_mistake_in_an_included_file_points_into_that_file(sphlume):
    text = '<Case>\n<Tools><Tool name="a" type="each">\np = 0;\n<!--\n-->\np = q;\n</Tool></Tools></Case>'
    sphlume.write("parts/more.xml", text)
    assert "parts/more.xml:6:" in sphlume.check(tank_case('<Include file="parts/more.xml"/>'), status=2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "empty"),
        ("<Case dims='2'>", "not valid XML"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><Case/>", "DOCTYPE"),
    ],
)
def test_a_file_that_is_no_case_is_refused(sphlume, text, expected):
    assert re.search(rf"case\.xml:1: .*{expected}", sphlume.check(text, status=2))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--set", "spacin=1"], "'spacing'"),
        (["--set", "spacing=-1"], "positive"),
        (["--end", "soon"], "--end soon"),
        (["--device", "9:9"], "9:9"),
        (["--frobnicate"], "--frobnicate"),
    ],
)
def test_a_wrong_command_line_is_refused(sphlume, arguments, expected):
    assert expected in sphlume.check(tank_case(), *arguments, status=2)


def test_with_no_driver_the_message_says_what_to_install(sphlume):
    env = {key: value for key, value in os.environ.items() if not key.startswith("OCL_ICD")}
    env["OCL_ICD_VENDORS"] = str(sphlume.folder)
    assert "pocl-opencl-icd" in sphlume.command("devices", status=2, env=env)


def test_an_earlier_run_is_not_touched_unless_that_is_asked_for(sphlume):
    results = sphlume.run(tank_case())
    (results.folder / "notes.txt").write_text("mine")
    again = ("run", "case.xml", "-o", results.folder, "--steps", "1")
    assert "--overwrite" in sphlume.command(*again, status=2)
    assert results.summary["steps"] == 2
    sphlume.command(*again, "--overwrite")
    assert results.summary["steps"] == 1
    assert (results.folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("u.x += iter == 3 and id == 41 ? 0 / (t - t) : 0;", r"blew up: particle \d+ at \("),
        ("u.x += iter == 3 and id == 41 ? 1e16 : 0;", "blew up|time step"),
        ("dt_limit min= iter > 2 ? 1e-12 : 1;", "time step"),
    ],
)
def test_a_run_that_blows_up_fails_and_keeps_what_it_wrote(sphlume, statement, expected):
    results = sphlume.run(tank_case(tool('type="each"', statement), '<Time end="1"/>'), status=1)
    assert re.search(rf"at step \d, t = .*({expected})", sphlume.printed)
    assert results.summary["status"] == "failed"
    assert len(results.frame("water", 0)["id"]) == 300
    assert len(results.series("water")) == 2


def test_fluid_that_leaves_the_domain_is_counted_and_too_much_fails_the_run(sphlume):
    def case(max_loss):
        return tank_case(f'<Domain max="0.5, 1" max_loss="{max_loss}"/>', '<Time end="0.25"/>')

    sphlume.run(case(0.05), status=1)
    assert "max_loss" in sphlume.printed
    results = sphlume.run(case(1))
    left = len(results.frame("water")["id"])
    assert 300 - results.summary["lost_particles"] == left == results.totals["particles"][-1] < 285
