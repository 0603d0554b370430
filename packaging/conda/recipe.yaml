# For rattler-build, with the packages of conda-forge. `./bootstrap conda` builds and tests it.
context:
  version: 0.2.0

package:
  name: sphlume
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script: python -m pip install --no-deps --no-build-isolation --verbose .
    --config-settings=cmake.define.CMAKE_REQUIRE_FIND_PACKAGE_GDAL=ON
    --config-settings=cmake.define.CMAKE_REQUIRE_FIND_PACKAGE_MPI=ON
  python:
    entry_points:
      - sphlume = sphlume.__main__:main

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.22
    - ninja
  host:
    - clhpp
    - cli11
    - eigen
    - fmt
    - hdf5 * nompi_*
    - libgdal-core
    - liblzma-devel
    - lz4-c
    - muparser
    - nlohmann_json
    - ocl-icd
    - openmpi
    - pip
    # Only so that the Open MPI chosen here is one that can share its hwloc.
    - pocl-cpu
    - pybind11
    - python
    - scikit-build-core >=0.10
    - spdlog >=1.12
    - xerces-c
    - zlib
  run:
    - h5py
    - jinja2
    - matplotlib-base >=3.6
    - numpy
    - pandas
    - pocl-cpu
    - python
    - scipy >=1.8
    - tqdm

tests:
  - python:
      imports:
        - sphlume.simulation
  - script:
      - test "$(sphlume --version)" = ${{ version }}
      - sphlume new vessel
      - sphlume run vessel/vessel.xml
      - sphlume report vessel-out
      - mpirun --allow-run-as-root --oversubscribe -n 2 sphlume run vessel/vessel.xml --steps 5 -o ranks

about:
  summary: An SPH engine for free-surface flow
  license: MIT
  license_file: LICENSE
