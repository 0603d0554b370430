"""Terrain: the ground that files give, and the water that it holds."""

import re
import shutil

import numpy as np
import pytest

from ground_files import (
    EAST,
    NORTH,
    as_text,
    grid_points,
    heights_of,
    scattered_points,
    slope,
    write_raster,
)
from results import PROGRAM, mpirun

WINDOW = f'min="{EAST + 2}, {NORTH + 1}" max="{EAST + 8}, {NORTH + 5}"'
# Between a height of 100 and the slope. Half a cell's shift changes it by 3 or more.
IN_WINDOW = 6 * 4 * (slope(5, 3) - 100)
IN_WHOLE = 12 * 8 * (slope(6, 4) - 100)


def case_of(sets, dims=3, spacing=0.5, steps=0):
    start = f'<Case dims="{dims}" spacing="{spacing}"><Model preset="none"/>'
    return f'{start}\n{sets}<Time steps="{steps}"/></Case>'


def volumes_in(printed):
    return {name: float(volume) for name, volume in re.findall(r"Fluid (\w+): (\S+) m\^", printed)}


def volumes_under(sphlume, terrains, dims=3, spacing=0.5):
    """Down to a height of 100, by name. Each is a fluid of its own, above the one before."""
    sets = "".join(
        f'<Fluid name="{name}" density="1"><Terrain {attributes} bottom="100" '
        f'translate="{"0, " * (dims - 1)}{20 * k}"/></Fluid>\n'
        for k, (name, attributes) in enumerate(terrains.items())
    )
    return volumes_in(sphlume.check(case_of(sets, dims, spacing)))


def lake(terrain, level, at, more=""):
    return f"""<Fluid name="lake" density="1000"><Fill level="{level}" at="{at}"/></Fluid>
      <Wall name="ground"><Terrain {terrain}/>{more}</Wall>"""


def place_after(words, printed):
    return np.array(re.search(rf"{words} \((.*?)\)", printed)[1].split(","), float)


def bowl(x, y):
    return 100 + 4 * (((x - 12) / 10) ** 2 + ((y - 8) / 6) ** 2)


def write_bowl(folder):
    transform = (EAST, 0.25, 0, NORTH + 16, 0, -0.25)
    write_raster(folder / "bowl.tif", heights_of(bowl, transform, (64, 96)), transform)


def test_every_kind_of_raster_gives_the_same_ground(sphlume, tmp_path):
    for ending in ("tif", "asc", "flt"):
        write_raster(tmp_path / f"plain.{ending}")
    shutil.copy(tmp_path / "plain.asc", tmp_path / "exported.txt")
    write_raster(tmp_path / "points.tif", points=True)
    write_raster(tmp_path / "bands.tif", bands=3)
    write_raster(tmp_path / "packed.tif", (8 * (heights_of() - 90)).astype(np.int16), Scale=1 / 8, Offset=90)
    write_raster(tmp_path / "world.tif", transform=None, system=None)
    sphlume.write("world.tfw", f"1\n0\n0\n-1\n{EAST + 0.5}\n{NORTH + 7.5}\n")
    for name, transform in {
        "south_up": (EAST, 1, 0, NORTH, 0, 1),
        "turned": (EAST - 9, 0.8, 0.6, NORTH + 5, 0.6, -0.8),
    }.items():
        write_raster(tmp_path / f"{name}.tif", heights_of(slope, transform, (20, 20)), transform)
    in_feet = (EAST / 0.3048, 3, 0, NORTH / 0.3048 + 24, 0, -3)
    write_raster(
        tmp_path / "feet.tif", heights_of(slope, in_feet, metres=0.3048) / 0.3048, in_feet, "EPSG:2222"
    )
    write_raster(tmp_path / "high.tif", heights_of() / 0.3048, UnitType="ft")
    files = ["plain.tif", "plain.asc", "plain.flt", "exported.txt"]
    files += [f"{name}.tif" for name in ("points", "packed", "world", "south_up", "turned")]
    terrains = {file.replace(".", "_"): f'file="{file}"' for file in files} | {
        "bands": 'file="bands.tif" band="3"',
        "feet": 'file="feet.tif" scale="0.3048"',
        "high": 'file="high.tif" vertical_scale="0.3048"',
    }
    found = volumes_under(sphlume, {name: f"{each} {WINDOW}" for name, each in terrains.items()})
    assert found == pytest.approx(dict.fromkeys(terrains, IN_WINDOW), rel=0.003)


def test_cells_reach_to_their_sides_and_points_no_farther_than_themselves(sphlume, tmp_path):
    write_raster(tmp_path / "cells.tif")
    write_raster(tmp_path / "points.tif", points=True)
    found = volumes_under(sphlume, {name: f'file="{name}.tif"' for name in ("cells", "points")})
    assert found == pytest.approx({"cells": IN_WHOLE, "points": IN_WHOLE * 11 * 7 / (12 * 8)}, rel=0.003)


def test_points_are_read_as_users_save_them(sphlume):
    grid, loose = grid_points(), scattered_points()
    numbered = np.column_stack([np.arange(len(loose)), loose[:, [1, 0, 2]]])
    files = {
        "spaces": (as_text(grid), ""),
        "shuffled": (as_text(np.random.default_rng(1).permutation(grid), "\t"), ""),
        "incomplete": (as_text(np.delete(grid, 30, axis=0), ","), ""),
        "titled": (as_text(loose, ",", "Survey of the upper reach\n\nX,Y,Z\n"), ""),
        "german": (as_text(loose, ";", "x;y;z\n").replace(".", ",").replace("\n", "\r\n"), ""),
        "named": (as_text(numbered, ",", "Point,Northing (m),Easting (m),Elevation (m)\n"), ""),
        "unnamed": (as_text(numbered, ",").replace("\n", ",BANK\n"), 'columns="-, y, x, z"'),
        "coded": ("".join(f"P{k} {x} {y} {z}\n" for k, (x, y, z) in enumerate(loose)), ""),
        "repeated": (as_text(loose + np.array([0, 0, 0.1])) + as_text(loose - np.array([0, 0, 0.1])), ""),
        "sounded": (as_text(loose * [1, 1, -1], ",", "x,y,depth\n"), 'vertical_scale="-1"'),
        "millimetres": (as_text(1000 * loose, ",", "x_mm,y_mm,z_mm\n"), 'scale="0.001"'),
        "sparse": (as_text(scattered_points(count=40, low=(-900, -900), high=(900, 900))), ""),
        "coarse": (as_text(grid_points(step=50)), ""),
    }
    for name, (text, _) in files.items():
        sphlume.write(f"{name}.csv", text)
    terrains = {name: f'file="{name}.csv" {more} {WINDOW}' for name, (_, more) in files.items()}
    assert volumes_under(sphlume, terrains) == pytest.approx(dict.fromkeys(files, IN_WINDOW), rel=0.003)


def test_gaps_are_avoided_interpolated_or_given_a_height(sphlume, tmp_path):
    holed, framed = heights_of(), np.full((8, 12), -1.0)
    holed[4:6, 4:7] = -1
    framed[3:7, 2:8] = heights_of()[3:7, 2:8]
    write_raster(tmp_path / "holed.tif", holed, NoDataValue=-1)
    write_raster(tmp_path / "framed.tif", framed, NoDataValue=-1)
    write_raster(tmp_path / "level.tif", np.where(holed < 0, np.nan, 102))
    points = grid_points()
    points[30, 2] = -9999
    sphlume.write("holed.xyz", as_text(points))
    terrains = {
        "avoided": f'file="framed.tif" {WINDOW}',
        "holed": 'file="holed.tif" gaps="interpolate"',
        "points": 'file="holed.xyz" gaps="interpolate"',
        "raised": 'file="level.tif" gaps="105"',
    }
    expected = {"avoided": IN_WINDOW, "holed": IN_WHOLE, "points": IN_WHOLE, "raised": 96 * 2 + 6 * 3}
    assert volumes_under(sphlume, terrains) == pytest.approx(expected, rel=0.003)


@pytest.mark.parametrize(
    ("name", "gaps", "part", "expected"),
    [
        ("a.tif", "interpolate", f'plane="y={NORTH + 3.5}"', 12 * (slope(6, 3.5) - 100)),
        ("a.tif", "interpolate", f'plane="x={EAST + 5.5}"', 8 * (slope(5.5, 4) - 100)),
        ("a.tif", "interpolate", f'plane="y={NORTH + 4}"', 12 * (slope(6, 4) - 100)),
        ("a.tif", "interpolate", f'line="{EAST + 6}, {NORTH + 1}; {EAST + 6}, {NORTH + 4}"', 3 * 3.625),
        (
            "a.tif",
            "interpolate",
            f'min="{EAST + 1}, {NORTH + 1}" max="{EAST + 6.5}, {NORTH + 4.5}"',
            5.5 * 3.5 * (slope(3.75, 2.75) - 100),
        ),
        ("a.xyz", "interpolate", f'min="{EAST + 1}, {NORTH + 1}" max="{EAST + 6}, {NORTH + 4}"', 15 * 2.375),
        ("a.tif", "104", f'plane="y={NORTH + 4}"', 12 * 4),
    ],
    ids=["row", "column", "between rows", "line into it", "window into it", "points", "height"],
)
def test_a_hole_is_closed_wherever_it_is_cut(sphlume, tmp_path, name, gaps, part, expected):
    heights, points = heights_of(), grid_points()
    heights[2:6, 4:8] = np.nan
    write_raster(tmp_path / "a.tif", heights)
    points[(abs(points[:, :2] - [EAST + 6, NORTH + 4]) <= 2).all(axis=1), 2] = -999
    sphlume.write("a.xyz", as_text(points))
    dims, spacing = (3, 0.5) if part.startswith("min") else (2, 0.1)
    found = volumes_under(sphlume, {"cut": f'file="{name}" gaps="{gaps}" {part}'}, dims, spacing)
    assert found["cut"] == pytest.approx(expected, rel=0.003)


def test_a_section_along_the_side_of_a_hole_needs_no_gaps(sphlume, tmp_path):
    heights = heights_of()
    heights[:4] = np.nan
    write_raster(tmp_path / "a.tif", heights)
    found = volumes_under(sphlume, {"side": f'file="a.tif" plane="y={NORTH + 4}"'}, 2, 0.1)
    assert found["side"] == pytest.approx(12 * (slope(6, 3.5) - 100), rel=0.003)


def test_only_the_window_of_a_raster_is_read(sphlume, tmp_path):
    transform = (EAST, 1, 0, NORTH + 8, 0, -1)
    path = write_raster(tmp_path / "long.tif", heights_of(slope, transform, (2000, 12)), transform)
    path.write_bytes(path.read_bytes()[:50_000])
    found = volumes_under(sphlume, {"part": f'file="long.tif" {WINDOW}'})
    assert found["part"] == pytest.approx(IN_WINDOW, rel=0.003)


def test_sections_run_along_a_plane_or_a_line(sphlume, tmp_path):
    heights = heights_of()
    heights[0, 0] = np.nan
    write_raster(tmp_path / "ground.tif", heights)
    sphlume.write("ground.xyz", as_text(scattered_points()))
    bent = f'line="{EAST + 1}, {NORTH + 1}; {EAST + 9}, {NORTH + 7}; {EAST + 9}, {NORTH + 2}"'
    terrains = {
        "east": f'file="ground.tif" plane="y={NORTH + 2}"',
        "north": f'file="ground.tif" plane="x={EAST + 3}" {WINDOW}',
        "bent": f'file="ground.tif" {bent}',
        "points": f'file="ground.xyz" {bent}',
    }
    # Each by itself, as they are far apart.
    found = {name: volumes_under(sphlume, {name: each}, 2, 0.1)[name] for name, each in terrains.items()}
    along = 10 * (slope(5, 4) - 100) + 5 * (slope(9, 4.5) - 100)
    expected = {
        "east": 12 * (slope(6, 2) - 100),
        "north": 4 * (slope(3, 3) - 100),
        "bent": along,
        "points": along,
    }
    assert found == pytest.approx(expected, rel=0.002)


@pytest.mark.parametrize(
    ("terrain", "at"),
    [
        ('file="bowl.tif"', f"{EAST + 12}, {NORTH + 8}, 102"),
        (
            f'file="bowl.xyz" rotate="90 * deg" axis="z" about="{EAST}, {NORTH}, 0" '
            f'translate="-{EAST}, -{NORTH}, 0"',
            "-8, 12, 102",
        ),
    ],
    ids=["raster", "turned points"],
)
def test_a_reservoir_has_its_volume(sphlume, tmp_path, terrain, at):
    write_bowl(tmp_path)
    sphlume.write("bowl.xyz", as_text(scattered_points(bowl, 6000, high=(24, 16))))
    printed = sphlume.check(case_of(lake(terrain, 104, at), spacing=0.8))
    assert volumes_in(printed)["lake"] == pytest.approx(np.pi * 10 * 6 * 4 / 2, rel=0.01)
    assert "case.xml:" not in printed


def test_water_that_reaches_the_edge_is_explained_and_a_rim_holds_it(sphlume, tmp_path):
    write_raster(tmp_path / "ground.tif")
    at = f"{EAST + 3}, {NORTH + 2}, 103"
    printed = sphlume.check(case_of(lake(f'file="ground.tif" {WINDOW}', 106, at)), status=2)
    assert place_after("It runs off the edge near", printed) == pytest.approx(
        [EAST + 2, NORTH + 2, slope(2, 2)], abs=1.1, rel=0
    )
    printed = sphlume.check(case_of(lake(f'file="ground.tif" {WINDOW} rim="107"', 106, at)))
    assert volumes_in(printed)["lake"] == pytest.approx(6 * 4 * 6 - IN_WINDOW, rel=0.003)
    printed = sphlume.check(case_of(lake('file="ground.tif"', 101, at.replace("103", "100.5"))), status=2)
    assert "The ground there is at 102 m" in printed


def test_a_crest_is_found_and_only_water_that_can_pass_it_is_warned_of(sphlume):
    x = np.arange(41.0)
    profile = np.interp(x, [0, 10, 20, 40], [110, 100, 105, 95])
    sphlume.write(
        "ground.xyz",
        as_text([(EAST + a, NORTH + y, z) for a, z in zip(x, profile, strict=True) for y in (0, 1)]),
    )
    terrain = f'file="ground.xyz" line="{EAST}, {NORTH}; {EAST + 40}, {NORTH}"'
    printed = sphlume.check(case_of(lake(terrain, 106, "10, 103"), 2, 0.1), status=2)
    assert place_after("over a crest near", printed) == pytest.approx([20, 105], abs=0.25)
    assert place_after("off the edge near", printed) == pytest.approx([40, 95], abs=0.25)

    def released(top, more=""):
        water = f'<Fluid name="water" density="1"><Box min="5, 90" max="15, {top}"/></Fluid>'
        return sphlume.check(case_of(f'{water}<Wall name="w"><Terrain {terrain} {more}/></Wall>', 2, 0.2))

    # The hollow holds 37.5 m², and the box reaches far under the ground.
    held = released(105.3)
    assert volumes_in(held)["water"] == pytest.approx(53 - 18.75, rel=0.002)
    assert "lost there" not in held
    assert "'water' can run over a crest" in released(107)
    assert "lost there" not in released(107, 'rim="108"')


def test_no_sliver_between_scattered_points_dams_a_valley(sphlume):
    def valley(x, y):
        return 100 + np.abs(y - 4)

    points = scattered_points(valley, 600, low=(0.05, 0))
    shoulders = [(EAST + x, NORTH + y, 104) for x in (0, 12.05) for y in (0, 8)]
    sphlume.write("ground.xyz", as_text([*points, *shoulders]))
    terrain = 'file="ground.xyz"'
    plane = f'plane="y={NORTH + 4}"'
    printed = sphlume.check(case_of(lake(f"{terrain} {plane}", 102, f"{EAST + 6}, 101"), 2, 0.05), status=2)
    assert "off the edge" in printed


def test_a_levee_that_is_thinner_than_the_spacing_holds_water(sphlume, tmp_path):
    transform = (EAST, 0.05, 0, NORTH + 4, 0, -1)
    heights = np.full((4, 160), 100.0)
    heights[:, 79:81] = 104
    write_raster(tmp_path / "levee.tif", heights, transform)
    printed = sphlume.check(case_of(lake('file="levee.tif" rim="104"', 102, f"{EAST + 2}, {NORTH + 2}, 101")))
    assert volumes_in(printed)["lake"] == pytest.approx(3.95 * 4 * 2, rel=0.02)


def test_a_pit_that_is_dug_deep_has_a_floor(sphlume, tmp_path):
    write_raster(tmp_path / "ground.tif")
    pit = f'<Subtract><Box min="{EAST + 4}, 80" max="{EAST + 8}, 110"/></Subtract>'
    sets = lake(f'file="ground.tif" plane="y={NORTH + 2}"', 90, f"{EAST + 6}, 85", pit)
    results = sphlume.run(case_of(sets + '<Output fields="r"/>', 2, 0.25))
    assert len(results.frame("lake")["r"]) == 4 * 10 / 0.25**2
    x, y, _ = (results.frame("ground")["r"] - [EAST, 0, 0]).T
    assert np.count_nonzero((abs(x - 6) < 2) & (abs(y - 79.875) < 0.12)) == 4 / 0.25


def test_a_run_resumes_only_on_the_same_ground(sphlume, tmp_path):
    heights = heights_of()
    write_raster(tmp_path / "ground.tif", heights)
    sphlume.write("ground.xyz", as_text(grid_points()))
    plane = f'plane="y={NORTH + 2}"'
    walls = f'<Terrain file="ground.tif" {plane}/><Terrain file="ground.xyz" {plane} translate="20, 0"/>'
    sphlume.write("case.xml", case_of(f'<Wall name="ground">{walls}</Wall>', 2, steps=1))
    sphlume.command("run", "case.xml")
    heights[0] += 5
    write_raster(tmp_path / "ground.tif", heights)
    sphlume.command("run", "case.xml", "--resume", "--steps=2")
    heights[5, 5] += 1e-3
    write_raster(tmp_path / "ground.tif", heights)
    sphlume.write("ground.xyz", as_text(grid_points()).replace("100.5000", "100.5001"))
    printed = sphlume.command("run", "case.xml", "--resume", "--steps=3", status=2)
    assert "terrain 1 of ground, 'ground.tif': was" in printed
    assert "terrain 2 of ground, 'ground.xyz': was" in printed


@pytest.mark.slow
def test_several_ranks_fill_the_same_ground(sphlume, tmp_path):
    write_bowl(tmp_path)
    box = f'<Box min="{EAST + 4}, {NORTH + 4}, 99" max="{EAST + 20}, {NORTH + 12}, 115"/>'
    water = f'<Fluid name="water" density="1">{box}</Fluid>'
    case = case_of(f'{water}<Wall name="ground"><Terrain file="bowl.tif"/></Wall>', spacing=1)
    told = re.compile(r"^(?:Particles|Fluid|case.xml).*", re.MULTILINE)
    alone = told.findall(sphlume.check(case))
    assert any("lost there" in line for line in alone)
    sphlume.launcher = mpirun(2)
    assert told.findall(sphlume.check(case)) == alone


def test_without_gdal_a_grid_of_points_works_and_a_raster_says_what_is_missing(
    sphlume, tmp_path, monkeypatch
):
    (tmp_path / "bin").mkdir()
    (tmp_path / "share").symlink_to(PROGRAM.parent.parent / "share")
    monkeypatch.setattr("harness.PROGRAM", shutil.copy(PROGRAM, tmp_path / "bin"))
    sphlume.write("ground.xyz", as_text(grid_points()))
    assert volumes_under(sphlume, {"grid": 'file="ground.xyz"'})["grid"] == pytest.approx(IN_WHOLE, rel=0.003)
    write_raster(tmp_path / "ground.tif")
    printed = sphlume.check(case_of('<Wall name="w"><Terrain file="ground.tif"/></Wall>'), status=2)
    assert "case.xml:2: in 'file': a raster needs GDAL, which is missing" in printed


@pytest.mark.parametrize("mark", [-999, -999.9, -9999, -32768, 9999, 65535, 999999, 1e20, -3.4e38])
def test_a_mark_that_is_not_declared_is_a_gap_and_no_pit(sphlume, tmp_path, mark):
    heights = heights_of()
    heights[3:5, 4:7] = mark
    for name in ("ground.tif", "ground.asc"):
        write_raster(tmp_path / name, heights)
    regular = grid_points()
    loose = np.vstack([scattered_points(), regular[[0, 12, -13, -1]]])
    for name, points in (("regular.xyz", regular), ("loose.xyz", loose)):
        points[[30, 31, 70], 2] = mark
        sphlume.write(name, as_text(points))
    files = ("ground.tif", "ground.asc", "regular.xyz", "loose.xyz")
    terrains = {name.replace(".", "_"): f'file="{name}" gaps="interpolate" {WINDOW}' for name in files}
    terrains["ground_tif"] = 'file="ground.tif" gaps="interpolate"'
    expected = dict.fromkeys(terrains, IN_WINDOW) | {"ground_tif": IN_WHOLE}
    assert volumes_under(sphlume, terrains) == pytest.approx(expected, rel=0.003)


def test_marks_are_found_among_packed_heights_and_beside_a_window_and_may_be_declared(sphlume, tmp_path):
    packed = np.round((heights_of() - 100) * 1000).astype(np.int16)
    packed[3, 4] = -32768
    write_raster(tmp_path / "packed.tif", packed, Scale=0.001, Offset=100)
    framed = heights_of()
    framed[:, :2] = -999
    write_raster(tmp_path / "framed.tif", framed)
    zeroed = heights_of()
    zeroed[3, 4], zeroed[5, 6] = 0, -1
    write_raster(tmp_path / "zeroed.tif", zeroed)
    terrains = {
        "packed": 'file="packed.tif" gaps="interpolate"',
        "avoided": f'file="framed.tif" {WINDOW}',
        "declared": 'file="zeroed.tif" no_data="0, -1" gaps="interpolate"',
    }
    expected = {"packed": IN_WHOLE, "avoided": IN_WINDOW, "declared": IN_WHOLE}
    assert volumes_under(sphlume, terrains) == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize(
    ("middle", "attributes"), [(-999, ""), (-994, ""), (999, ""), (-9999, 'no_data="none"')]
)
@pytest.mark.parametrize("name", ["bed.tif", "bed.xyz"])
def test_ground_that_passes_through_the_value_of_a_mark_is_kept(sphlume, tmp_path, name, middle, attributes):
    """At -994 the value is that of its lowest cells."""

    def bed(x, y):
        return middle + np.clip(np.floor(x) - 5, -5, 5) + 0 * y

    if name == "bed.tif":
        write_raster(tmp_path / name, heights_of(bed, shape=(8, 11)))
    else:
        sphlume.write(name, as_text(grid_points(bed, columns=10)))
    terrain = f'<Terrain file="{name}" bottom="{middle - 6}" {attributes}/>'
    volume = volumes_in(sphlume.check(case_of(f'<Fluid name="bed" density="1">{terrain}</Fluid>')))["bed"]
    assert volume == pytest.approx(6 * 8 * (11 if name == "bed.tif" else 10), rel=0.003)


@pytest.mark.parametrize(
    ("flat", "ground", "attributes"),
    [
        (99, 104, ""),
        (999, 1006, ""),
        (-99, -60, ""),
        (180, 300, ""),
        (450, 320, ""),
        (0, 60, ""),
        (0, 400, 'vertical_scale="0.001"'),
    ],
    ids=["lake", "high lake", "bed", "quarry", "reservoir", "sea", "millimetres"],
)
def test_flat_ground_at_a_step_is_kept(sphlume, tmp_path, flat, ground, attributes):
    heights = ground + (heights_of() - 100) / 10
    heights[2:6, 4:8] = flat
    write_raster(tmp_path / "a.tif", heights)
    terrain = f'<Terrain file="a.tif" plane="y={NORTH + 4}" {attributes}/>'
    sphlume.check(case_of(f'<Wall name="ground">{terrain}</Wall>', 2))
