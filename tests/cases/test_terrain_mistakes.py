"""Files of ground that cannot be used, and what is said of each."""

import re

import numpy as np
import pytest

from ground_files import EAST, NORTH, as_text, grid_points, heights_of, scattered_points, write_raster

HEADER = f"ncols 3\nnrows 2\nxllcorner {EAST}\nyllcorner {NORTH}\ncellsize 1\n"
IN_DEGREES = (9, 1e-4, 0, 45, 0, -1e-4)
LOOSE = as_text(scattered_points(count=20))


def refusal(sphlume, attributes, dims=3, parent='Wall name="ground"'):
    sets = f"<{parent}><Terrain {attributes}/></{parent.split()[0]}>"
    case = f'<Case dims="{dims}" spacing="0.5"><Model preset="none"/>\n{sets}<Time steps="0"/></Case>'
    return sphlume.check(case, status=2)


def with_gap(row, column, mark):
    heights = heights_of()
    heights[row, column] = mark
    return heights


@pytest.mark.parametrize(
    ("raster", "attributes", "words"),
    [
        ({"transform": IN_DEGREES, "system": "EPSG:4326"}, "", "in degrees .* 'WGS 84'.* gdalwarp"),
        ({"transform": IN_DEGREES, "system": None}, "", "in degrees .* measures 0.0012 by 0.0008"),
        ({"system": "EPSG:3857"}, "", "Web Mercator"),
        ({"system": "EPSG:2263"}, "", "'US survey foot'.* scale=\"0.304800609601\""),
        ({"system": "EPSG:26918+6360"}, "", 'heights in .* vertical_scale="0.304800609601"'),
        ({"transform": None, "system": None}, "", "no georeference.* world file"),
        ({"bands": 3}, "", '3 bands.* band="1"'),
        ({}, 'band="2"', "has 1 band"),
        (
            {"heights": with_gap(2, 3, 0), "NoDataValue": 0},
            "",
            r"1 cell, as at \(500003.5, 5000005.5\).* gaps=",
        ),
        ({"heights": with_gap(0, 0, -9999)}, 'gaps="interpolate"', "NoData.* at its edge"),
        ({"heights": with_gap(2, 3, -999)}, "", 'NoData.* gaps=.* -999 .* no_data="none"'),
        (
            {"heights": with_gap(2, 3, 0)},
            'gaps="interpolate"',
            r'value 0 at \(500003.5, 5000005.5\), .* 103.* no_data="0".* no_data="none"',
        ),
        ({"heights": with_gap(2, 3, -99)}, 'gaps="interpolate"', 'no_data="-99"'),
        ({"heights": with_gap(2, 3, 255)}, "", 'no_data="255"'),
        ({"heights": with_gap(2, 3, 0)}, 'scale="1 / 50"', 'no_data="0"'),
        ({"heights": with_gap([2, 5], [3, 8], [0, -1])}, "", 'no_data="-1"'),
        ({"heights": with_gap(2, [3, 4], [-4800, -3100])}, "", "value -4800 .* resampling"),
        # A bed that slopes from -1045 to -973, with a mark where it is at -1043.
        ({"heights": 10 * with_gap(6, 0, 105) - 2049}, 'gaps="interpolate"', 'value -999 .* no_data="-999"'),
        ({"heights": 0 * heights_of() - 999}, "", 'all round that.* no_data="-999"'),
        ({}, 'min="0, 0" max="9, 9"', r"reaches from \(500000, 5000000\) to \(500012, 5000008\)"),
        ({}, 'rim="2"', "nowhere under 100.375 m"),
    ],
)
def test_a_wrong_raster_is_refused(sphlume, tmp_path, raster, attributes, words):
    write_raster(tmp_path / "ground.tif", **raster)
    printed = refusal(sphlume, f'file="ground.tif" {attributes}')
    assert re.search(f"case.xml:2: in 'file': 'ground.tif' .*{words}", printed)


@pytest.mark.parametrize("name", ["ground.tif", "ground.flt"])
def test_a_raster_that_is_cut_short_is_refused(sphlume, tmp_path, name):
    path = write_raster(tmp_path / name)
    path.write_bytes(path.read_bytes()[:-100])
    assert "It is cut short or damaged" in refusal(sphlume, f'file="{name}"')


def test_a_raster_that_only_names_another_source_is_not_opened(sphlume, tmp_path):
    write_raster(tmp_path / "other.tif")
    sphlume.write(
        "ground.tif",
        f"""<VRTDataset rasterXSize="12" rasterYSize="8"><GeoTransform>0, 1, 0, 8, 0, -1</GeoTransform>
          <VRTRasterBand dataType="Float32" band="1"><SimpleSource><SourceFilename>{tmp_path}/other.tif
          </SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>""",
    )
    assert "cannot be read as a GeoTIFF or an ESRI grid" in refusal(sphlume, 'file="ground.tif"')
    assert "there is no file" in refusal(sphlume, f'file="/vsisubfile/0,{tmp_path}/other.tif"')


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.asc", HEADER + "1 2 3\n4 5\n", "a.asc:7: the grid has 5 values, .* need 6. It is cut short"),
        ("a.asc", HEADER + "1 2 3\n4 n/a 6\n", "a.asc:7: 'n/a' is not a plain number"),
        ("a.asc", HEADER + "101 102 103\n104 105 10", "a.asc:7: the file ends within this line"),
        ("a.asc", HEADER + "nan 2 3\n4 5 6\n", "a.asc:6: a grid cannot start with 'nan'"),
        ("a.asc", HEADER.replace("cellsize 1\n", "") + "1 2 3\n4 5 6\n", "a.asc:5: .* incomplete"),
        ("a.asc", "\ufeff" + HEADER + "1 2 3\n4 5 6\n", "a.asc:1: .* byte order mark"),
        ("a.xyz", LOOSE + "500001 5000001 10", "a.xyz:21: the file ends within this line"),
        ("a.xyz", LOOSE + "500001 50000", "a.xyz:21: this row has 2 cells"),
        ("a.xyz", LOOSE + "500001 5000001 nan\n", "a.xyz:21: this point has no height"),
        ("a.xyz", LOOSE + "500001 5000001 100\n500001 5000001 103\n", "a.xyz:22: .* of 100 m on line 21"),
        (
            "a.xyz",
            as_text(np.column_stack([np.arange(20), scattered_points(count=20)])),
            '4 columns .* columns="',
        ),
        ("a.xyz", as_text(grid_points(rows=0)), "no points that enclose an area"),
        ("a.xyz", "", "no rows with x, y and z"),
        ("a.csv", "lon lat z\n" + LOOSE, "in degrees .* the column 'lon'"),
        ("a.csv", "x(ft) y(ft) z(ft)\n" + LOOSE, "'ft'.* scale=\"0.3048\""),
        ("a.csv", "x y depth\n" + LOOSE, 'vertical_scale="-1"'),
        ("a.las", LOOSE, "not named as a terrain"),
    ],
    ids=lambda value: value[:30] if "\n" not in value else "",
)
def test_wrong_text_is_refused(sphlume, name, text, words):
    sphlume.write(name, text)
    assert re.search(words, refusal(sphlume, f'file="{name}"'))


def test_a_terrain_needs_a_section_in_2d_and_a_bottom_in_a_fluid(sphlume):
    sphlume.write("a.xyz", LOOSE)
    assert "either a 'plane'" in refusal(sphlume, 'file="a.xyz"', dims=2)
    assert "its 'bottom'" in refusal(sphlume, 'file="a.xyz"', parent='Fluid name="water" density="1"')
