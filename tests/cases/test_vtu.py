"""Particles from VTU files in each of the ways in which VTK writes them."""

import re

import numpy as np
import pytest
from frame_formats import frame_path
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkUnstructuredGrid
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter

from harness import bare_case
from results import mpirun

COUNT = 500
RANDOM = np.random.default_rng(3)
R = RANDOM.random((COUNT, 3)).astype(np.float32)
ARRAYS = {
    "v": RANDOM.normal(size=(COUNT, 3)).astype(np.float32),
    "k": np.arange(COUNT, dtype=np.int32) - 2**24 - 101,
    "small": (np.arange(COUNT) - 300).astype(np.int16),
}
CASE = """<Case dims="3"><Particles name="cloud" file="cloud.vtu"/><Time steps="0"/>
  <Variables><Field name="v" type="vec"/><Field name="k" type="int"/><Field name="small"/></Variables>
</Case>"""
RAW = {"EncodeAppendedData": False}
SETTINGS = [
    {},
    {"DataMode": 0},
    {"DataMode": 1, "CompressorType": 0, "ByteOrder": 0},
    {"DataMode": 1, "CompressorType": 3, "BlockSize": 1000},
    RAW | {"CompressorType": 0, "HeaderType": 64},
    RAW | {"CompressorType": 2, "BlockSize": 64, "ByteOrder": 0},
]


def write_cloud(folder, settings):
    grid, points, labels = vtkUnstructuredGrid(), vtkPoints(), vtkStringArray()
    points.SetData(numpy_to_vtk(R))
    grid.SetPoints(points)
    labels.SetNumberOfValues(COUNT)
    for name, array in [("label", labels), *((name, numpy_to_vtk(ARRAYS[name])) for name in ARRAYS)]:
        array.SetName(name)
        grid.GetPointData().AddArray(array)
    writer = vtkXMLUnstructuredGridWriter()
    writer.SetInputData(grid)
    writer.SetFileName(str(folder / "cloud.vtu"))
    for name, value in settings.items():
        getattr(writer, f"Set{name}")(value)
    assert writer.Write()
    return folder / "cloud.vtu"


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_every_number_arrives(sphlume, settings, ranks):
    write_cloud(sphlume.folder, settings)
    sphlume.launcher = mpirun(ranks) if ranks > 1 else []
    found = sphlume.run(CASE).frame("cloud")
    assert found["r"] == pytest.approx(R, abs=1e-7)
    assert all(np.array_equal(found[name], values) for name, values in ARRAYS.items())


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_a_file_that_is_cut_short_or_claims_too_much_is_refused(sphlume, settings):
    path = write_cloud(sphlume.folder, settings)
    whole = path.read_bytes()
    cut = [whole[:end] for end in (0, 200, len(whole) // 2, len(whole) - 5)]
    points = f'NumberOfPoints="{COUNT}"'.encode()
    more = [whole.replace(points, b'NumberOfPoints="%d"' % count) for count in (COUNT + 1, 2**40, 2**64 - 1)]
    for content in cut + more:
        path.write_bytes(content)
        assert re.search(rf"{path.name}.*(cut short|claims far more)", sphlume.check(CASE, status=2))


def test_a_large_field_of_one_value_is_not_taken_for_a_false_claim(sphlume):
    field = '<Field name="S" type="mat"/>'
    case = bare_case(field, "", dims=3, steps=0, extra='<Output format="vtu" compress="true" fields="S"/>')
    path = frame_path(sphlume.run(case.replace('h="0.15"', 'h="0.015"'), "--set", "spacing=0.01"), "block")
    again = f"""<Case dims="3"><Particles name="again" file="{path}"/><Variables>{field}</Variables>
      <Time steps="0"/></Case>"""
    assert "Particles: 385000" in sphlume.check(again)
