#!/usr/bin/env bash
# Builds the wheel that carries its libraries into build/packages, for the Python $1.
# `./bootstrap package` installs what this needs, and runs it.
set -euo pipefail
python=$(command -v "$1")
cd "$(dirname "$0")/../.."
carried=$PWD/build/carried
abi=$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("SOABI"))')
# As deep as build/deb, so that ccache finds the objects of that.
build=build/$abi
tools=$PWD/$build/tools

packaging/wheel/libraries.sh "$carried"
"$python" -m venv "$tools"
export PATH=$tools/bin:$PATH
pip install --quiet auditwheel==6.8.2 patchelf==0.19.3.0 pybind11==3.1.0 scikit-build-core==1.2.1 wheel

rm -rf "$build"/{plain,repaired,unpacked}
defines=(CMAKE_PREFIX_PATH="$carried" HDF5_ROOT="$carried" SPHLUME_GDAL_OF_RASTERIO=ON CMAKE_REQUIRE_FIND_PACKAGE_{GDAL,MPI}=ON)
pip wheel --no-deps --no-build-isolation --wheel-dir "$build/plain" --config-settings=build-dir="$build" \
  "${defines[@]/#/--config-settings=cmake.define.}" .
# MPI must be that of the machine's launcher. The rest come from the system's own folder, and not such as CUDA's.
LD_LIBRARY_PATH=$carried/lib:/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH) \
  auditwheel repair --exclude 'libmpi.so.*' --wheel-dir "$build/repaired" "$build"/plain/*.whl
wheel unpack --dest "$build/unpacked" "$build"/repaired/*.whl
python packaging/wheel/licences.py "$build"/unpacked/* "$build" "$carried"
mkdir -p build/packages
wheel pack --dest-dir build/packages "$build"/unpacked/*
