"""The packages of the last commit, from clones that are gone by the time that they are tried."""

import os
import shutil
import sys

import pytest
from installing import call, clone


@pytest.fixture(scope="session")
def shared_objects(tmp_path_factory):
    """In this environment, builds take each other's objects if their folders are equally deep."""
    return os.environ | {
        "CXX": "g++",
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CCACHE_DIR": os.environ.get("CCACHE_DIR") or str(tmp_path_factory.mktemp("ccache")),
        "CCACHE_BASEDIR": str(tmp_path_factory.getbasetemp()),
    }


@pytest.fixture(scope="session")
def packages(tmp_path_factory, shared_objects):
    folder = tmp_path_factory.mktemp("packages")
    source = clone(folder)
    call("./bootstrap", "package", cwd=source, env=shared_objects)
    (source / "build/packages").rename(folder / "built")
    shutil.rmtree(source)
    return folder / "built"


@pytest.fixture(scope="session")
def wheel(packages):
    (path,) = packages.glob("*.whl")
    return path


@pytest.fixture(scope="session")
def whole_environment(tmp_path_factory, wheel):
    """With the wheel and all its extras."""
    folder = tmp_path_factory.mktemp("env")
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin/pip", "install", f"{wheel}[cpu,notebook,terrain,vtk]")
    yield folder
    shutil.rmtree(folder)
