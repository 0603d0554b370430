"""AQUAgpusph's files of particles, when they are written, and its state file."""

import json
import signal
import subprocess
import time

import pytest

from aquagpusph_harness import assign, case, declare, report, tool
from results import PROGRAM

VARIABLES = declare(k="int*", big="unsigned long*")
EXPECTED = [[0.5, -2, -3, 1], [0.05, 1e-40, 7, 2**53]]


def loading(kind, **more):
    return case(VARIABLES, load="r, k, big", save="r, k, big", **more).replace('"ASCII"', f'"{kind}"', 1)


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("ASCII", "# a remark\n\n(0.5, -2); {-3} [1]\n0.5*h\t1e-40 7.9 9007199254740992 # more\n"),
        ("FastASCII", "\ufeff0.5 -2, -3.0, 1\r\n\r\n+0.05f 1e-40, 7, 9007199254740992"),
        ("CSV", '"r.x","r.y","k","b"\n0.5,-2,-3,1\n0.05,1e-40,7,9007199254740992\n'),
        ("CSV", "A title\r\rx;y;k;b\r0.5;-2;-3;1\r;;;\r0.05;1e-40;7;9007199254740992\r"),
    ],
)
def test_each_form_of_text_gives_the_same_particles(aqua, form, text):
    aqua.write("in.dat", text)
    aqua.run(loading(form))
    assert aqua.saved().tolist() == [pytest.approx(row, rel=1e-4, abs=0) for row in EXPECTED]


@pytest.mark.parametrize(
    ("form", "text", "words"),
    [
        ("FastASCII", "0 0 1 1\n\n0 0 1\n", "in.dat:3: this line has 3 numbers"),
        ("FastASCII", "0 0 1 1\n0 h 1 1\n", "in.dat:2: 'h' is no plain number"),
        ("ASCII", "0 0 1 1\n0 hh 1 1\n", "in.dat:2: no variable 'hh'"),
        ("CSV", "0,5;0;1;1\n", "in.dat:1: '0,5' is no plain number with a decimal point"),
        ("CSV", "x,y,k,b\n#N/A,0,1,1\n0,0,1,1\n", "in.dat:2: '#N/A' is no plain number"),
        ("FastASCII", "2- 0 1 1\n", "in.dat:1: '2-' is no plain number"),
        ("VTK", "0 0 1 1\n", "in.dat:1: the file is cut short, or is not valid XML"),
        ("VTK", '<VTKFile type="PolyData"></VTKFile>', "no whole .vtu file"),
        ("ASCII", "# nothing\n", "needs a particle"),
    ],
)
def test_a_wrong_file_is_refused_at_its_line(aqua, form, text, words):
    aqua.write("in.dat", text)
    assert words in aqua.run(loading(form), status=1)


def test_a_header_in_another_order_than_the_fields_is_warned_of(aqua):
    aqua.write("in.dat", "k,b,X,Y\n1,1,0,0\n")
    assert "its header has another" in aqua.run(loading("CSV"))


def test_a_file_must_have_as_many_particles_as_its_set_says(aqua):
    assert "has 3 particles" in aqua.run(case().replace("<ParticlesSet>", '<ParticlesSet n="4">'), status=1)


def test_text_is_saved_as_scripts_expect_it_and_nothing_is_overwritten(aqua):
    aqua.write("in.dat", "0.123456789 2 -3 18446744073709551615")
    aqua.run(loading("ASCII", tools=assign("t", "0.25")))
    lines = (aqua.folder / "out.00000.dat").read_text().splitlines()
    assert lines[14].endswith(" t = 0.25 s")
    assert lines[17:] == ["", "0.1234568 2,-3,18446744073709551615"]
    aqua.run(loading("ASCII", form="CSV"))
    assert (aqua.folder / "out.00000.csv").read_text().startswith('"r_x","r_y","k","big"\n0.1234568,2,-3,')
    aqua.run(loading("ASCII"))
    assert (aqua.folder / "out.00000.dat").read_text().splitlines() == lines
    assert (aqua.folder / "out.00001.dat").exists()
    assert (aqua.folder / "AQUAgpusph.save.2.xml").exists()


@pytest.mark.parametrize(
    ("options", "times"),
    [
        ([], [1.75]),
        ([("Output", "IPF", 3)], [0.25, 1, 1.75]),
        ([("Output", "FPS", 2), ("End", "Time", 1.5)], [0.25, 0.75, 1.25, 1.5]),
        ([("Output", "FPS", 8), ("End", "Frames", 4)], [0.25, 0.5, 0.5, 0.75]),
        ([("Output", "FPS", 8), ("Output", "No", 0)], [1.75]),
    ],
)
def test_frames_fall_due_by_the_originals_rules(aqua, options, times):
    timing = "".join(
        f'<Option name="{name}" type="{kind}" value="{value}"/>' for name, kind, value in options
    )
    aqua.run(case(tools=assign("t", "t + 0.25"), more=f"<Timing>{timing}</Timing>", steps=7, form="VTK"))
    series = json.loads((aqua.folder / "out.vtu.series").read_text())["files"]
    assert series == [{"name": f"out.{k:05}.vtu", "time": t} for k, t in enumerate(times)]


MOVER = """__kernel void entry(__global float2* r, __global long* k, __global float2* push,
                               __global uint* iset, float t, uint N) {
  const uint i = get_global_id(0);
  if (i < N) { r[i] += push[iset[i]] * sin(t); k[i] = k[i] * 3 + 4503599627370497; }
}"""


def test_the_state_file_resumes_a_run_with_two_sets_exactly(aqua, sphlume):
    def two_sets(steps):
        variables = declare(k="long*") + '<Variable name="push" type="vec*" length="n_sets"/>'
        tools = tool("kernel", 'path="move.cl"') + assign("t", "t + 1 / 7")
        second = """<ParticlesSet><Scalar name="push" value="1 / 3, h"/>
          <Load file="in.dat" format="ASCII" fields="r"/><Save file="other" format="VTK" fields="r"/>
          <Save file="other_{index}.vtu" format="VTK" fields="k"/></ParticlesSet>"""
        return case(variables, tools, second + report("t"), steps, save="r, k", form="VTK")

    aqua.write("move.cl", MOVER)
    aqua.run(two_sets(6))
    aqua.run(two_sets(2))
    state = (aqua.folder / "AQUAgpusph.save.1.xml").read_bytes().decode()
    assert "\r\n" in state
    assert "Input.xml" not in aqua.run(state.replace('"Steps" value="2"', '"Steps" value="6"'))
    assert len(aqua.rows()) == 4
    for whole, resumed in (("out.00000.vtu", "out.00002.vtu"), ("other_00000.vtu", "other_00002.vtu")):
        assert (aqua.folder / whole).read_bytes() == (aqua.folder / resumed).read_bytes()


def test_an_interrupted_run_is_saved(aqua):
    aqua.write("Input.xml", case(more=report("iter"), steps=2_000_000_000))
    with subprocess.Popen([PROGRAM, "aquagpusph", "-d", "2"], cwd=aqua.folder) as process:
        while process.poll() is None and not (aqua.folder / "report.out").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert (
        f'name="iter" type="unsigned int" value="{aqua.rows()[-1][0]}"'
        in (aqua.folder / "AQUAgpusph.save.0.xml").read_text()
    )
