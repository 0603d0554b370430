"""Pictures, surfaces, samples, the report and studies of cases with levels of spacing."""

import re
import shutil
from itertools import product

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from test_seeing import closed_volume, last_of
from vtkmodules.util.numpy_support import vtk_to_numpy

from sphlume import read
from sphlume._carrying import motion_across_levels
from sphlume._closed_surface import boundary_of
from sphlume._fractions import USUAL_CELLS, grid_of
from sphlume._raster import Camera
from sphlume._sampling import sample
from sphlume._scene import Film, Scene, bounds_of
from sphlume._surface import points_of, surface_of
from sphlume._wave_tank import WaveTank

import meshes
from harness import Sphlume

# The surface and the floor cross the edges of three levels, and the paddle moves into the second.
POND = """<Case dims="2" spacing="0.04">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="2, 0.24"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="2, 0.4" open="top"/></Wall>
  <Wall name="paddle">
    <Box min="0.32, 0.48" max="0.72, 0.64"/><Motion translate="20 * t, 0"/>
  </Wall>
  <Refine spacing="0.01"><Box min="0.88, -0.2" max="1.12, 0.8"/></Refine>
  <Probes>
    <Level name="coarse" at="0.2"/><Level name="fine" at="1"/>
    <Pressure name="riding" at="0.5, 0.48" with="paddle"/>
  </Probes>
  <Time end="0.01"/>
</Case>"""


@pytest.fixture(scope="module")
def first_pond(tmp_path_factory):
    return Sphlume(tmp_path_factory.mktemp("pond")).run(POND).folder


@pytest.fixture
def pond(first_pond, tmp_path):
    return shutil.copytree(first_pond, tmp_path / "pond")


def block(sides, is_refined, period=0):
    """Water from the origin, at a spacing of 0.04. A cell is halved while the function holds for it."""
    dims, spacing, tables = len(sides), 0.04, []
    points = np.array(list(product(*(np.arange(spacing / 2, side, spacing) for side in sides))))
    while len(points):
        is_cut = is_refined(points, spacing)
        table = pd.DataFrame(points[~is_cut], columns=[f"r.{axis}" for axis in "xyz"[:dims]])
        tables.append(table.assign(spacing=np.float32(spacing), T=points[~is_cut].sum(axis=1)))
        offsets = spacing * np.array(list(product((-0.25, 0.25), repeat=dims)))
        points, spacing = (points[is_cut, None] + offsets).reshape(-1, dims), spacing / 2
    setup = {
        "dims": dims,
        "spacing": 0.04,
        "period": [period] + [0] * (dims - 1),
        "domain": {"min": [0] * dims},
        "sets": [{"name": "water", "fill": "volume"}],
    }
    return Scene(0, setup, {"water": pd.concat(tables, ignore_index=True)})


def ball(centre, finest):
    return lambda points, spacing: (spacing > finest) & (
        np.linalg.norm(points - centre, axis=1) < 5 * spacing
    )


def test_still_water_has_its_level_its_volume_and_its_pressure_across_the_edges(sphlume, pond):
    sphlume.command("surface", pond)
    x, y = points_of(last_of(pond / "surface.vtp.series"), 2).T
    assert y == pytest.approx(0.24, abs=0.001)
    assert np.diff(np.sort(x)).max() < 0.0201
    assert np.diff(np.sort(x[abs(x - 1) < 0.1])).max() < 0.0051

    sphlume.command("surface", pond, "--closed", "--format", "stl")
    assert closed_volume(meshes.read_stl(pond / "surface/00001.stl")) == pytest.approx(0.48 * 0.04, rel=0.005)

    sphlume.command("sample", pond, "--min", "0.2,0.12", "--max", "1.8,0.12")
    line = last_of(pond / "sample.vti.series")
    assert line.GetDimensions() == (161, 1, 1)
    assert vtk_to_numpy(line.GetPointData().GetArray("p")) == pytest.approx(9810 * 0.12, rel=0.01)
    assert vtk_to_numpy(line.GetPointData().GetArray("fluid.fraction")) == pytest.approx(1, abs=0.04)


@pytest.mark.parametrize(("pitch", "ripple"), [(None, 0.0004), (0.004, 0.002), (0.013, 0.003)])
def test_a_round_region_leaves_no_seam_in_3d(pitch, ripple):
    """A pitch that does not divide the spacing leaves ripples on any lattice."""
    scene = block([0.8, 0.8, 0.4], ball([0.4, 0.4, 0.4], 0.01))
    points = points_of(surface_of(scene, pitch), 3)
    top = points[(abs(points[:, :2] - 0.4) < 0.3).all(axis=1) & (points[:, 2] > 0.05)]
    assert top[:, 2] == pytest.approx(0.4, abs=ripple)
    vertices, triangles = boundary_of(scene, pitch)
    assert closed_volume(vertices[triangles]) == pytest.approx(0.8 * 0.8 * 0.4, rel=0.01)

    line = np.linspace([0.1, 0.3, 0.28], [0.7, 0.5, 0.3], 200)
    found = sample(scene, line)
    assert found["T"].to_numpy() == pytest.approx(line.sum(axis=1), abs=0.002)
    assert found["fluid.fraction"].to_numpy() == pytest.approx(1, abs=0.04)


def test_a_region_at_the_end_of_a_period_leaves_no_seam():
    scene = block([0.8, 0.4], lambda points, spacing: (spacing > 0.02) & (points[:, 0] < 0.2), period=0.8)
    points = points_of(surface_of(scene, None), 2)
    assert points[points[:, 1] > 0.2, 1] == pytest.approx(0.4, abs=0.0006)
    assert sample(scene, [[0, 0.2], [0.8, 0.2]])["fluid.fraction"].to_numpy() == pytest.approx(1, abs=0.04)


def test_a_fine_sheet_keeps_its_thickness_and_its_own_values():
    scene = block([0.8, 0.4], ball([0.4, 0.4], 0.005))
    x, y = np.array(list(product(np.arange(0.3025, 0.5, 0.005), [0.4225, 0.4275, 0.4325]))).T
    sheet = pd.DataFrame({"r.x": x, "r.y": y, "spacing": 0.005, "T": -1.0})
    scene.sets["water"] = pd.concat([scene.sets["water"], sheet])
    x, y = points_of(surface_of(scene, None), 2).T
    assert np.unique(y[(abs(x - 0.4) < 0.02) & (y > 0.2)].round(3)) == pytest.approx([0.4, 0.42, 0.435])
    assert sample(scene, [[0.4, 0.41], [0.4, 0.427]])["T"].tolist() == pytest.approx(
        [np.nan, -1], nan_ok=True
    )


def test_masses_in_the_frames_give_the_volumes():
    scene = block([0.8, 0.4], ball([0.4, 0.2], 0.02))
    water = scene.sets["water"]
    water["rho"], water["m"] = 1000, 800 * water["spacing"] ** 2
    found = sample(scene, [[0.1, 0.2], [0.4, 0.2]])
    assert found["fluid.fraction"].to_numpy() == pytest.approx(0.8, abs=0.01)


def test_the_default_pitch_is_the_finest_that_fits():
    assert grid_of(block([1.6, 0.8, 0.4], ball([0.8, 0.4, 0.4], 0.00125)), None).pitch == 0.000625
    scene = block(
        [1.6, 0.8, 0.4], lambda *cell: ball([0, 0, 0], 0.00125)(*cell) | ball([1.6, 0.8, 0.4], 0.00125)(*cell)
    )
    grid = grid_of(scene, None)
    assert grid.pitch == 0.005
    assert USUAL_CELLS / 8 < np.prod([len(line) for line in grid.lines()]) < USUAL_CELLS


@pytest.mark.parametrize("dims", [2, 3])
def test_each_particle_is_drawn_at_its_own_size(dims):
    points, none = np.array([[0.2] * dims, [0.5] * dims, [0.8] * dims]), np.zeros((0, dims))
    camera = Camera(np.array(list(product((0, 1), repeat=dims))), 0.06, (800, 800))
    image = camera.draw(points, np.arange(3), np.eye(3), none, np.zeros(0, int))
    areas = ((image > 0.5) & (image.min(axis=2, keepdims=True) < 0.1)).sum(axis=(0, 1))
    radii = np.sqrt(areas / np.pi) / camera.scale
    assert radii == pytest.approx(0.72 * np.array([0.06, 0.03, 0.015]), abs=1 / camera.scale)


def test_the_view_holds_coarse_water_that_fine_particles_far_outnumber():
    scene = block([0.4, 0.04], lambda points, spacing: (spacing > 0.0004) & (points[:, 0] < 0.04))
    assert bounds_of([scene])[1, 0] == pytest.approx(0.38, abs=0.001)


def test_a_picture_has_no_holes_and_shows_the_levels_only_if_asked(sphlume, pond):
    for name, options in (("usual", ()), ("speed", ("--field", "speed")), ("levels", ("--field", "spacing"))):
        sphlume.command("picture", pond, "-o", f"{name}.png", *options)
    assert (sphlume.folder / "usual.png").read_bytes() == (sphlume.folder / "speed.png").read_bytes()
    image = imread(sphlume.folder / "levels.png")[:, :-100, :3]
    rows, columns = np.nonzero(np.abs(image - np.array([0xF0, 0x78, 0x20]) / 255).max(axis=2) < 0.02)
    assert image[rows.min() + 12 : rows.max(), columns.min() : columns.max()].min(axis=2).max() < 0.9


def test_the_picture_before_a_run_shows_the_levels_that_the_run_starts_with(sphlume, pond):
    sphlume.check(POND, "--picture", "before.png")
    sphlume.command("picture", pond, "-o", "first.png", "--field", "spacing", "--time", "0")
    before, first = (imread(sphlume.folder / f"{name}.png")[:, :-100, :3] for name in ("before", "first"))
    assert np.mean(np.abs(before - first).max(axis=2) > 0.1) < 0.005


def test_a_probe_rides_a_wall_whose_particles_come_and_go(pond):
    film = Film(read(pond))
    assert len(film.scene(1).sets["paddle"]) > len(film.first.sets["paddle"])
    assert film.probes(film.scene(1))[-1][1] == pytest.approx([0.7, 0.48], abs=1e-4)


def test_a_solid_is_followed_though_it_keeps_none_of_its_first_particles():
    cloud = np.random.default_rng(1).random((200, 2))

    def turn_at(number):
        return np.array([[np.cos(number), -np.sin(number)], [np.sin(number), np.cos(number)]])

    def places(number):
        return pd.DataFrame(cloud @ turn_at(number).T + [number**2, 0]).iloc[30 * number : 30 * number + 50]

    turn, shift = motion_across_levels(places, 0, 5)
    assert turn == pytest.approx(turn_at(5))
    assert shift == pytest.approx([25, 0])


def test_the_tank_is_sounded_across_levels(pond):
    tank = WaveTank(read(pond))
    assert tank.depth_between("coarse", "fine") == pytest.approx(0.24, abs=0.001)
    assert [tank.spacing_at(name) for name in ("coarse", "fine", "paddle")] == [0.04, 0.01, 0.02]


def test_the_report_lists_the_levels(sphlume, pond):
    sphlume.command("report", pond)
    page = (pond / "report.html").read_text()
    table = re.search(r'id="levels">(.*?)</table>', page, re.DOTALL)[1]
    cells = np.array(re.findall(r'"number">([^<]*)', table.replace(",", "")), float).reshape(3, 4)
    assert cells[:, 0].tolist() == [0.04, 0.02, 0.01]
    assert cells[:, 3].tolist() == [level["steps"] for level in read(pond).summary["levels"]]
    assert "0.04 m, refined to 0.01 m" in page


@pytest.mark.extension
def test_a_study_scales_every_level(sphlume):
    case = sphlume.write("pond.xml", POND.replace('spacing="0.01"', 'spacing="0.02"'))
    said = sphlume.command("converge", case, "--spacings", "0.03,0.04,0.06", "--no-frames")
    assert "at spacings of 0.06, 0.04, 0.03 m, refined to 0.03, 0.02, 0.015 m:" in said
    assert "0.03 to 0.015" in (sphlume.folder / "pond-converge/converge.html").read_text()
