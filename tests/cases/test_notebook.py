"""Results in PyVista and xarray, and what a notebook shows."""

import base64
import io
import re
import sys

import matplotlib.image
import nbclient
import nbformat
import numpy as np
import pytest

from sphlume import CaseError, Simulation, read, to_pyvista, to_xarray

from harness import PACKAGES, assert_same_bits, bare_case, tank_case
from results import Results

pytestmark = pytest.mark.extension

TANK = tank_case(
    """<Body name="raft" density="500"><Box min="0.6, 0.2" max="0.7, 0.3"/></Body>
    <Probes><Force name="load" on="tank"/><Pressure name="&lt;i>$p" at="0.1, 0"/></Probes>
    <Loads on="tank" every="1"/><Average min="0.1, 0.1" max="0.7, 0.2" pitch="0.1" every="1e-4"/>""",
    '<Time steps="12"/>',
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return Simulation(TANK, tmp_path_factory.mktemp("tank"), writes=()).run()


def test_a_frame_goes_to_pyvista_as_vtk_reads_its_file():
    import pyvista

    field = '<Field name="S" type="mat" value="mat(vec(1, 2), vec(3, r.y))"/>'
    field += '<Field name="v" type="vec" value="r"/>'
    results = Simulation(bare_case(field, "", extra='<Output format="vtu"/>')).run()
    ours, theirs = results.to_pyvista("block"), pyvista.read(results.frames("block").paths[-1])
    assert np.array_equal(ours.points, theirs.points)
    assert ours.n_verts == 77
    assert sorted(ours.point_data.keys()) == sorted(theirs.point_data.keys())
    for name in theirs.point_data:
        assert np.array_equal(ours[name], theirs[name]), name
    matrices = to_xarray(results.frame("block"))["S"]
    assert (matrices.sel(component="x", column="y") == 2).all()


def test_sets_and_chosen_rows_go_to_pyvista(run):
    blocks, sets = run.to_pyvista(t=0), run.setup["sets"]
    assert [blocks[entry["name"]].n_points for entry in sets] == [entry["particles"] for entry in sets]
    frame = run.frame("water")
    deep = to_pyvista(frame[frame["r.y"] < 0.1])
    assert (deep.n_points, deep.field_data["TimeValue"][0]) == (100, run.summary["t"])
    assert to_pyvista(frame[frame["r.y"] < -1]).n_points == 0
    with pytest.raises(CaseError, match="no places"):
        to_pyvista(run.probes)


def test_loads_averages_and_the_surface_go_to_pyvista(run):
    mesh = run.loads("tank")[-1].to_pyvista()
    assert mesh["force"].sum(axis=0)[1] == pytest.approx(run.probes["load.y"].iloc[-1], rel=1e-4)
    table = run.average()
    grid = to_pyvista(table)
    assert grid.dimensions == (*table.attrs["shape"], 1)
    assert grid.points[:, :2] == pytest.approx(table[["r.x", "r.y"]].to_numpy())
    assert np.array_equal(grid["u_mean"][:, 1], table["u_mean.y"], equal_nan=True)
    assert run.surface(0).bounds[1::2][:2] == pytest.approx((0.4, 0.3), abs=0.01)
    assert run.surface(0, closed=True).volume == pytest.approx(0.4 * 0.3 * 0.02, rel=0.03)
    with pytest.raises(CaseError, match="Choose from: water"):
        run.surface(fluid="oil")


def test_tables_go_to_xarray_with_units_and_components(run):
    probes = run.to_xarray()
    units = {name: variable.attrs.get("units") for name, variable in probes.variables.items()}
    assert units == {"t": "s", "component": None, "load": "N/m", "load.moment": "N m/m", "<i>$p": "Pa"}
    assert np.array_equal(probes["load"].sel(component="y"), run.probes["load.y"])
    assert np.array_equal(probes["t"], run.probes.index)
    bodies, totals = run.to_xarray("bodies"), run.to_xarray("totals")
    assert bodies["raft"][0].values == pytest.approx([0.65, 0.25])
    assert (bodies["raft.velocity"].units, totals["kinetic"].units, totals["com"].units) == (
        "m/s",
        "J/m",
        "m",
    )
    assert to_xarray(run.probes.iloc[3:])["load"].units == "N/m"


def test_averages_and_frames_go_to_xarray(run):
    table = run.average()
    grid, row = to_xarray(table), table.iloc[8]
    assert grid["u_mean"].dims == ("x", "y", "component")
    assert grid["u_mean"].sel(x=row["r.x"], y=row["r.y"], component="y") == row["u_mean.y"]
    assert (grid["p_max"].units, grid["x"].units) == ("Pa", "m")
    frames = run.frames("water").to_xarray()
    assert np.array_equal(frames["u"].sel(t=run.summary["t"]), run.frame("water")[["u.x", "u.y"]])
    assert frames["p"].units == "Pa"


@pytest.mark.parametrize("library", ["pyvista", "xarray"])
def test_a_library_that_is_missing_is_named_with_the_remedy(run, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ModuleNotFoundError, match=f"needs the package {library}.*pip install"):
        getattr(run, f"to_{library}")()


def test_a_script_gets_a_bar_only_if_it_asks(capfd):
    sim = Simulation(bare_case("", "", steps=4))
    sim.step()
    sim.run(until=0)
    assert capfd.readouterr() == ("", "")
    sim.run(progress=True)
    assert re.search(r"100%.*step 4", capfd.readouterr().err)


def images_in(html):
    found = re.findall(r'src="data:image/png;base64,([^"]*)"', html)
    return [matplotlib.image.imread(io.BytesIO(base64.b64decode(each))) for each in found]


def test_a_notebook_shows_bars_pictures_and_summaries_and_leaves_the_bits_alone(sphlume, run, monkeypatch):
    sphlume.write("tank.xml", TANK)
    monkeypatch.setenv("PYTHONPATH", str(PACKAGES))
    monkeypatch.setenv("IPYTHONDIR", str(sphlume.folder / "ipython"))
    sources = {
        "case": "import sphlume; case = sphlume.load_case('tank.xml'); case",
        "start": "case.picture()",
        "paused": "sim = sphlume.Simulation(case, 'out', writes=()); sim.step(5); sim.results",
        "run": "sim.run()",
        "series": "sim.results.frames('water')",
        "sweep": "sphlume.sweep(case, {'g': ['0, -9.81']}, 'sweep', frames=False)",
        "bare": "sphlume.read('sweep/run-000')",
        "mistake": "case['water'].density = 'dense'\ncase.check()",
    }
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources.values())])
    notebook.cells[-1].metadata["tags"] = ["raises-exception"]
    nbclient.NotebookClient(notebook, kernel_name="python3", timeout=300).execute(cwd=sphlume.folder)
    outputs = {name: cell.outputs for name, cell in zip(sources, notebook.cells, strict=True)}
    html = {name: each[-1].get("data", {}).get("text/html", "") for name, each in outputs.items()}

    assert "<code>&lt;i&gt;$p</code>" in html["case"]
    assert "image/png" in outputs["start"][-1].data
    assert "Unfinished" in html["paused"]
    # It is a widget if ipywidgets is installed, and else text.
    assert "%|" in str(outputs["run"][0]) and "%|" in str(outputs["sweep"][0])
    assert "Warning" not in str(outputs["run"][:-1])
    flow, _ = images_in(html["run"])
    assert (flow[..., 2] - flow[..., 0] > 0.3).mean() > 0.02  # Blue water.
    assert "after 12 steps" in html["run"]
    assert "2 frames" in html["series"] and "kg/m³" in html["series"]
    assert "finished" in html["sweep"]
    assert len(images_in(html["bare"])) == 1
    assert outputs["mistake"][-1].evalue.endswith("\n    case['water'].density = 'dense'")
    assert_same_bits(Results(sphlume.folder / "out").frame("water"), Results(run.folder).frame("water"))
    assert read(sphlume.folder / "sweep/run-000").probes.equals(run.probes)
