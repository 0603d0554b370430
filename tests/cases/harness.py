"""Writes small cases into a test's folder, and runs the program on them."""

import os
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest

from results import PROGRAM, ROOT, Results

EXAMPLES = ROOT / "examples"
PACKAGES = PROGRAM.parent.parent / "share/sphlume/python"


class Sphlume:
    def __init__(self, folder):
        self.folder = folder
        self.runs = 0
        self.launcher = []

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def write_cloud(self, count=700, name="cloud.csv", seed=1, dims=3):
        """Random points in the unit cube, and their weights `w`."""
        random = np.random.default_rng(seed)
        r, w = random.random((count, dims)), random.normal(size=count).astype(np.float32)
        header = ",".join([*"xyz"[:dims], "w"])
        np.savetxt(self.folder / name, np.column_stack([r, w]), delimiter=",", header=header, comments="")
        return r, w

    def command(self, *arguments, status=0, env=None):
        """What the program printed. It must end with this status."""
        if env is not None:  # A sanitized program needs its options in any environment.
            env = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")} | env
        done = subprocess.run(
            [*self.launcher, PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def path_of(self, case):
        return case if isinstance(case, Path) else self.write("case.xml", case).name

    def run(self, case, *arguments, status=0):
        """Takes a case's path or its text. What was printed is kept as `printed`."""
        self.runs += 1
        out = self.folder / f"out{self.runs}"
        self.printed = self.command("run", self.path_of(case), "-o", out, *arguments, status=status)
        return Results(out)

    def check(self, case, *arguments, status=0):
        return self.command("check", self.path_of(case), *arguments, status=status)


def slow(*values, **options):
    """Parameters of a test that only `./bootstrap test-slow` runs."""
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def refusal(sphlume, extra, **options):
    """What is said of the tank with this mistake on its fourth line."""
    message = sphlume.check(tank_case(extra, **options), status=2)
    assert "case.xml:4" in message
    return message


def tank_case(extra="", time='<Time steps="2"/>', water='max="0.4, 0.3"', fluid="", slip="no"):
    """A 2D tank of 1 m by 0.6 m, with `extra` on line 4."""
    return f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6" {fluid}><Box min="0, 0" {water}/></Fluid>
      <Wall name="tank" slip="{slip}"><Tank min="0, 0" max="1, 0.6"/></Wall>
      {extra}
      {time}
    </Case>"""


def bare_case(variables, tools, dims=2, steps=1, extra=""):
    """A block of particles with no model: 77 in 2D and 385 in 3D."""
    low, high = ("0, 0", "1.1, 0.7") if dims == 2 else ("0, 0, 0", "1.1, 0.7, 0.5")
    return f"""<Case dims="{dims}" spacing="0.1">
      <Model preset="none" h="0.15"/>
      <Fluid name="block" density="1"><Box min="{low}" max="{high}"/></Fluid>
      <Variables>{variables}</Variables>
      <Tools>{tools}</Tools>
      {extra}
      <Time steps="{steps}"/>
    </Case>"""


def cloud_case(tools, variables="", extra="", steps=1, dims=3):
    """The set `cloud` of cloud.csv, with the field `w`."""
    return f"""<Case dims="{dims}">
      <Variables><Field name="w"/>{variables}</Variables>
      <Particles name="cloud" file="cloud.csv"/>
      <Tools>{tools}</Tools>
      {extra}
      <Time steps="{steps}"/>
    </Case>"""


def wendland(r, h):
    """The kernel W and its gradient's factor F for every pair of points, with 0 on the diagonal."""
    dims = np.count_nonzero(np.ptp(r, axis=0))
    q = np.linalg.norm(r[:, None] - r[None], axis=2) / h
    peak = 7 / (4 * np.pi * h**2) if dims == 2 else 21 / (16 * np.pi * h**3)
    taper = np.maximum(1 - q / 2, 0) * (1 - np.eye(len(r)))
    return peak * taper**4 * (2 * q + 1), -5 * peak / h**2 * taper**3


def files_of(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def assert_same_bits(one, other):
    assert one.keys() == other.keys()
    for name in one:
        assert one[name].tobytes() == other[name].tobytes(), name


def seal_of(body):
    """The first 512 bytes of a checkpoint, of which `body` is the rest."""
    return f"Sphlume checkpoint, CRC-32 {zlib.crc32(body):08x}\n".encode().ljust(512, b"\0")
