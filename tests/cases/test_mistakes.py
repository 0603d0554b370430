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
        ('<Fluid name="b" density="-1"/>', "positive"),
        ('<Fluid name="b"/>', "needs the attribute 'density'"),
        ('<Wall name="b"><Mesh file="hull.stl"/></Wall>', "no file 'hull.stl'"),
        ('<Particles name="b" file="dots.csv"/>', "no file 'dots.csv'"),
        ('<Wall name="b"><Box min="2, 0" max="3, 1"/><Motion file="roll.csv"/></Wall>', "'roll.csv'"),
        (tool('type="python" path="watch.py"'), "no file 'watch.py'"),
        (tool('type="each" after="model.kik"', "p = 0;"), "'model.kick'"),
        ('<Output format="vtk"/>', "hdf, vtu, csv"),
        ('<Output format="csv" compress="true"/>', "plain text"),
        ('<Domain min="1, 0" max="0, 1"/>', "below 'max'"),
        ('<Wall name="b"><Box min="2, 0" max="3, N"/></Wall>', "not known until"),
    ],
)
def test_a_mistake_is_refused_at_its_line_with_a_remedy(sphlume, line, expected):
    results = sphlume.run(tank_case(line), status=2)
    assert re.search(r"^case\.xml:4:", sphlume.printed, re.MULTILINE), sphlume.printed
    assert expected in sphlume.printed
    assert not results.folder.exists()


def test_all_mistakes_are_reported_at_once_and_none_that_follows_from_another(sphlume):
    case = """<Case dims="2" spacng="0.0001">
      <Variables><Variable name="a" value="1 +"/><Variable name="b" value="2 * a"/>
        <Field name="T" type="vect" rate="dTdt"/>
        <Field name="S" value="r + 1"/><Field name="Q" value="2 * S"/></Variables>
      <Fluid name="water" densty="1000"><Box min="0, 0" max="0.4, b"/></Fluid>
      <Wall name="tank"><Tnak min="0, 0" max="1, 0.6"/></Wall>
      <Wall name="post"><Box min="0.8, 0" max="0.7, 1"/></Wall>
      <Tools><Tool name="uses" type="each" after="rates">dTdt += a * T;</Tool>
        <Tool name="one" type="each" on="watr">p = 0;</Tool>
        <Tool name="two" type="each" after="rate">p = 0;</Tool>
        <Tool name="three" type="each">p = rhoo;</Tool></Tools>
      <Probes><Pressure name="deep" at="0.5, -0.00015"/></Probes>
      <Output fields="uu"/>
      <Time end="1"/></Case>"""
    lines = re.findall(r"^case\.xml:(\d+):", sphlume.check(case, status=2), re.MULTILINE)
    assert list(map(int, lines)) == [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13]


def test_a_mistake_in_a_tool_is_found_before_the_particles_are_made(sphlume):
    printed = sphlume.check(tank_case(tool('type="each"', "p = rhoo;")), "--set", "spacing=1e-6", status=2)
    assert "Did you mean 'rho'?" in printed


def test_millimetres_are_refused_with_the_extent_the_count_and_the_memory(sphlume):
    printed = sphlume.check(tank_case(water='max="4000, 3000"'), status=2)
    assert re.search(
        r"measures \(4000, 3000\) m.* 3e\+10 particles.* need over .* GB, and .* has .* GB", printed
    )


def test_an_error_in_a_kernel_file_is_at_its_line_there(sphlume):
    sphlume.write("my kernels/é.cl", "__kernel void k() {\n\n  nonsense\n}")
    assert "my kernels/é.cl:3:" in sphlume.check(
        tank_case(tool('type="kernel" path="my kernels/é.cl"')), status=2
    )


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
    assert re.search("--resume.*--overwrite", sphlume.command(*again, status=2))
    assert results.summary["steps"] == 2
    sphlume.command(*again, "--overwrite")
    assert results.summary["steps"] == 1
    assert (results.folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("u.x += iter == 3 and id == 41 ? 0 / (t - t) : 0;", r"blew up: particle 41 at \(0.03\d*, 0.0[45]"),
        ("u.x += iter == 3 and id == 41 ? 1e16 : 0;", "blew up: particle 41 at"),
        ("r.y += iter == 3 and id == 41 ? 1e16 : 0;", "blew up: particle 41 at"),
        (
            "u.x += iter == 3 and id == 41 ? 1e9 : 0;",
            r"time step .* limit is 'courant .*, for particle 41 at",
        ),
        (
            "dt_limit min= iter > 2 and id == 7 ? 1e-12 : 1;",
            r"is 'iter > 2 .* 'mine' \(case.xml:4\), for particle 7 ",
        ),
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
    assert re.search(
        r"Lost: particle \d+ at \(0\.5\d*, .*left the domain", (results.folder / "run.log").read_text()
    )


def test_a_velocity_that_breaks_in_the_last_step_fails_the_run(sphlume):
    sphlume.run(tank_case(tool('type="each"', "u.y += iter == 2 and id == 5 ? inf : 0;")), status=1)
    assert "particle 5 at" in sphlume.printed


def test_a_device_that_runs_out_of_memory_says_how_much_is_wanted(sphlume):
    arrays = '<Variable name="a" type="mat*" length="2e9"/>'
    sphlume.run(
        tank_case(f"<Variables>{arrays}</Variables>").replace("<Case", '<Case precision="double"'), status=1
    )
    assert "out of memory: 64000 MB more are wanted" in sphlume.printed
