"""What the wheel carries, and how it gets on with the rest of a machine."""

import os
import re
import sys
import zipfile

import pytest
from installing import call, write_terrain_case

from results import ROOT

# By the source package of each. Before one is added here, see that its licence lets a wheel carry it.
CARRIED = {
    "libOpenCL": "ocl-icd",
    "libfmt": "fmtlib",
    "libgomp": "gcc",
    "libhdf5": "hdf5",
    "libhdf5_cpp": "hdf5",
    "libicudata": "icu",
    "libicuuc": "icu",
    "liblz4": "lz4",
    "liblzma": "xz-utils",
    "libmuparser": "muparser",
    "libspdlog": "spdlog",
    "libxerces": "xerces-c",
}
OTHERS = "import h5py, pyvista, rasterio, vtk"
RUNS = """
import sphlume
sphlume.Simulation("ground.xml").run()
for kind in ("hdf", "vtu"):
    open("case.xml", "w").write(f'''<Case dims="2" spacing="0.1"><Time steps="2"/><Output format="{kind}"/>
      <Fluid name="water" density="1000"><Box min="0, 0" max="1, 0.5"/></Fluid></Case>''')
    assert len(sphlume.Simulation("case.xml", kind).run().frame("water")) == 50
"""
READS = """
assert h5py.File("hdf/frames/water_00001.hdf")["VTKHDF/Points"].shape == (50, 3)
assert pyvista.read("vtu/frames/water_00001.vtu").n_points == 50
assert rasterio.open("ground.tif").crs.to_epsg() == 32632
"""


def test_it_is_small_and_has_the_licence_of_each_library(wheel):
    assert wheel.stat().st_size < 30e6
    assert "manylinux" in wheel.name
    archive = zipfile.ZipFile(wheel)
    names = "\n".join(archive.namelist())
    assert set(re.findall(r"^sphlume\.libs/(\w+)", names, re.MULTILINE)) == set(CARRIED)
    for source in {*CARRIED.values(), "cli11", "eigen3", "nlohmann-json3", "pybind11"}:
        (path,) = re.findall(rf"^.*/licenses/libraries/{source}[-\d]*\.txt$", names, re.MULTILINE)
        text = archive.read(path).decode()
        assert "copyright" in text.lower()
        for common in re.findall(r"/usr/share(/common-licenses/[-\w.]*\w)", text):
            assert common in names


@pytest.mark.parametrize("parts", [(OTHERS, RUNS), (RUNS, OTHERS)], ids=["after", "before"])
def test_it_shares_a_process_with_other_wheels_of_hdf5_vtk_and_gdal(whole_environment, tmp_path, parts):
    write_terrain_case(tmp_path)
    call(whole_environment / "bin/python", "-c", "\n".join([*parts, READS]), cwd=tmp_path)


def test_the_extras_driver_passes_the_tests_of_formulas(whole_environment, tmp_path):
    env = {
        "HOME": str(tmp_path),
        "OPENCL_VENDOR_PATH": str(tmp_path),
        "SPHLUME_PROGRAM": str(whole_environment / "bin/sphlume"),
    }
    tests = ROOT / "tests/cases/test_formula_tools.py"
    call(sys.executable, "-B", "-m", "pytest", "--basetemp", tmp_path / "cases", tests, env=env)


def test_the_analysis_works_with_the_newest_numpy_scipy_and_pandas(whole_environment, tmp_path):
    """The other tests meet only the system's, which are years older."""
    python = whole_environment / "bin/python"
    call(python, "-m", "pip", "install", "pytest", "lxml")
    env = {
        "HOME": str(tmp_path),
        "PATH": os.defpath,  # PoCL runs the linker.
        "SPHLUME_PROGRAM": str(whole_environment / "bin/sphlume"),
    }
    tests = [ROOT / f"tests/cases/test_{name}.py" for name in ("analysis", "converge", "wave_tank")]
    options = ["-o", "pythonpath=scripts", "-m", "not slow", "--basetemp", tmp_path / "cases"]
    call(python, "-B", "-m", "pytest", *options, *tests, env=env)


@pytest.mark.parametrize("place", ["OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH"])
def test_a_gpu_stays_the_default_beside_the_extras_driver(whole_environment, tmp_path, place):
    gpu = tmp_path / "gpu.so"
    call("c++", "-shared", "-fPIC", ROOT / "tests/cases/listed_gpu.cpp", "-o", gpu)
    (tmp_path / "gpu.icd").write_text(f"{gpu}\n")
    env = {"HOME": str(tmp_path), place: str(gpu if place == "OCL_ICD_FILENAMES" else tmp_path)}
    listed = call(whole_environment / "bin/sphlume", "devices", env=env)
    assert re.search(r"gpu +Listed GPU.*\[default\]", listed)
    assert "Intel(R) OpenCL" in listed
    assert ("Portable Computing Language" in listed) == (place == "OCL_ICD_FILENAMES")
