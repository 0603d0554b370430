"""Frames in each format: other programs read them, and so does a later run."""

import numpy as np
import pytest
from frame_formats import OUTPUTS, frame_path, read_with_vtk

from harness import assert_same_bits, bare_case, tank_case
from results import read_table

FIELDS = """<Field name="T" value="sin(9 * r.x) / 3"/><Field name="k" type="int" value="id - 40"/>
  <Field name="v" type="vec" value="r / 7"/><Field name="S" type="mat" value="outer(r, v + g)"/>"""


@pytest.mark.parametrize("output", OUTPUTS[:4])
def test_vtk_reads_the_same_values_from_each_format(sphlume, output):
    expected = sphlume.run(bare_case(FIELDS, "", dims=3)).frame("block")
    results = sphlume.run(bare_case(FIELDS, "", dims=3, extra=f"<Output {output}/>"))
    assert_same_bits(read_with_vtk(frame_path(results, "block")), expected)


@pytest.mark.parametrize("kind", ["hdf", "vtu"])
def test_compression_makes_frames_smaller(sphlume, kind):
    def size(compress):
        case = bare_case("", "", dims=3, extra=f'<Output format="{kind}" compress="{compress}"/>')
        return frame_path(sphlume.run(case, "--set", "spacing=0.03"), "block").stat().st_size

    assert size("true") < size("false") / 2


def test_a_csv_frame_has_the_chosen_fields_with_every_digit(sphlume):
    expected = sphlume.run(bare_case(FIELDS, "")).frame("block")
    results = sphlume.run(bare_case(FIELDS, "", extra='<Output format="csv" fields="S, k, v"/>'))
    table = read_table(frame_path(results, "block"))
    assert list(table) == ["x", "y", "id", "S.xx", "S.xy", "S.yx", "S.yy", "k", "v.x", "v.y"]
    assert np.array_equal(table["y"], expected["r"][:, 1])
    assert np.array_equal(table["k"], np.arange(77) - 40)
    assert np.array_equal(table["S.yx"].astype(np.float32), expected["S"][:, 3])


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("output", OUTPUTS)
def test_particles_load_from_a_frame(sphlume, output, dims):
    expected = sphlume.run(bare_case(FIELDS, "", dims=dims)).frame("block")
    path = frame_path(sphlume.run(bare_case(FIELDS, "", dims=dims, extra=f"<Output {output}/>")), "block")
    found = sphlume.run(f"""<Case dims="{dims}"><Particles name="again" file="{path}"/><Time steps="0"/>
      <Variables><Field name="T"/><Field name="k" type="int"/><Field name="v" type="vec"/>
      <Field name="S" type="mat"/></Variables></Case>""").frame("again")
    assert "passing over" not in sphlume.printed
    assert found.pop("r") == pytest.approx(expected.pop("r"), abs=1e-8)
    assert_same_bits(found, expected)


def test_a_run_starts_from_the_water_of_another(sphlume):
    fluid = 'sound_speed="25"'
    whole = sphlume.run(tank_case(time='<Time end="0.2"/>', fluid=fluid))
    half = frame_path(
        sphlume.run(tank_case('<Output format="vtu"/>', '<Time end="0.1"/>', fluid=fluid)), "water"
    )
    case = tank_case(time='<Time end="0.1"/>', fluid=fluid)
    rest = sphlume.run(case.replace('<Box min="0, 0" max="0.4, 0.3"/>', f'<Particles file="{half}"/>'))
    assert rest.totals["particles"][-1] == 300
    assert rest.totals["kinetic"][-1] == pytest.approx(whole.totals["kinetic"][-1], rel=0.01)
    assert rest.totals["com.x"][-1] == pytest.approx(whole.totals["com.x"][-1], abs=1e-3)


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_set_with_no_particles_has_valid_frames(sphlume, output):
    results = sphlume.run(tank_case(f'<Fluid name="later" density="1"/><Output {output}/>'))
    path = frame_path(results, "later")
    if path.suffix == ".csv":
        assert path.read_text() == "x,y,id,u.x,u.y,rho,p\n"
    else:
        assert len(read_with_vtk(path)["r"]) == 0


@pytest.mark.parametrize("output", OUTPUTS[:4])
def test_a_frame_that_is_cut_short_is_refused(sphlume, output):
    path = frame_path(sphlume.run(bare_case(FIELDS, "", extra=f"<Output {output}/>")), "block")
    path.write_bytes(path.read_bytes()[:-300])
    case = f'<Case dims="2">\n<Particles name="a" file="{path}"/><Time steps="0"/></Case>'
    lines = sphlume.check(case, status=2).splitlines()
    assert len(lines) == 2
    assert lines[1].startswith("case.xml:2:")
    assert "cut short" in lines[1]
