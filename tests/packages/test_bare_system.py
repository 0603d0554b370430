"""The wheel and its driver for the CPU, on a system that has nothing else but Python."""

import os
import platform
import shutil
import sys

import numpy as np
import pytest
from installing import call, write_terrain_case

from results import Results

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap and chroot need root")

# The mounts end with the namespace.
ENTER = """mount -t proc proc "$0/proc" && mount -t sysfs sys "$0/sys" &&
  exec chroot "$0" env -i -C /root HOME=/root PATH=/env/bin:/usr/bin sh -e -c "$1" """


def inside(system, line, status=0):
    return call("unshare", "--mount", "sh", "-c", ENTER, system, line, status=status)


@pytest.fixture(scope="module")
def system(tmp_path_factory, wheel):
    root = tmp_path_factory.mktemp("system")
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    call("debootstrap", "--variant=minbase", "--include=python3-venv", release, root)
    call(sys.executable, "-m", "pip", "download", "--dest", root / "wheels", f"{wheel}[cpu]")
    inside(root, "python3 -m venv /env; /env/bin/pip install --no-index --find-links /wheels 'sphlume[cpu]'")
    yield root
    shutil.rmtree(root)


def test_a_first_run_needs_no_compiler_and_is_that_of_another_driver(system, whole_environment, tmp_path):
    inside(system, "command -v cc || command -v ld", status=127)
    printed = inside(system, "sphlume new vessel; sphlume run vessel/vessel.xml; sphlume report vessel-out")
    assert "Intel(R) OpenCL" in printed
    assert "data:image/webp" in (system / "root/vessel-out/report.html").read_text()

    command = whole_environment / "bin/sphlume", "run", system / "root/vessel/vessel.xml"
    assert "Portable Computing Language" in call(*command, cwd=tmp_path)
    found, expected = (Results(home / "vessel-out").probes["load.x"] for home in (system / "root", tmp_path))
    assert np.std(found - expected) < 0.05 * np.std(expected)


def test_what_it_does_not_carry_is_refused_with_the_remedy(system):
    write_terrain_case(system / "root")
    assert 'pip install "sphlume[terrain]"' in inside(system, "sphlume check ground.xml", status=2)
    assert "openmpi-bin" in inside(system, "OMPI_COMM_WORLD_SIZE=2 sphlume run ground.xml", status=2)
    assert "sphlume[cpu]" in inside(system, "OCL_ICD_VENDORS=/root sphlume devices", status=2)
