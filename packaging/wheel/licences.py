"""Puts into an unpacked wheel the licence of each library that it carries, or was compiled against."""

import argparse
import platform
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

COMMON = Path("/usr/share/common-licenses")
INTRODUCTION = """\
Sphlume's own licence is ../LICENSE. Each file here is that of a library by others. Where it refers to
/usr/share/common-licenses, see the folder common-licenses.

All but pybind11, which is from PyPI, are source packages of {system}, with no changes.
There, `apt-get source NAME=VERSION` gets the source of one.

"""


@dataclass(frozen=True, order=True)
class Source:
    name: str
    version: str
    licence: Path


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def sources_of(patterns: Iterable[str]) -> Iterator[Source]:
    """Those of the packages that have these files. It fails if one is in none."""
    lines = output_of("dpkg-query", "--search", *patterns).splitlines()
    owners = {line.partition(": ")[0] for line in lines if not line.startswith("diversion ")}
    columns = "${source:Package} ${source:Version} ${Package}\n"
    packages = ", ".join(owners).split(", ")
    for line in output_of("dpkg-query", "--show", "--showformat", columns, *packages).splitlines():
        name, version, package = line.split()
        yield Source(name, version, Path("/usr/share/doc", package, "copyright"))


def carried(wheel: Path, built: Path) -> Iterator[Source]:
    for licence in (built / "licences").iterdir():
        name, version = licence.name.split("=")
        yield Source(name, version, licence)
    # auditwheel puts a hash into each name.
    names = [re.sub(r"-[0-9a-f]{8}(?=\.)", "", path.name) for path in wheel.glob("*.libs/*")]
    yield from sources_of(
        f"*/lib/*-linux-gnu/{name}" for name in names if not (built / "lib" / name).exists()
    )


def included(build: Path) -> Iterator[Source]:
    paths = {Path(line.strip()) for line in output_of("ninja", "-C", build, "-t", "deps").splitlines()}
    yield from sources_of({str(path.resolve()) for path in paths if path.is_relative_to("/usr")})
    pybind11 = metadata.distribution("pybind11")
    (licence,) = (file for file in pybind11.files or () if file.name == "LICENSE")
    yield Source("pybind11", pybind11.version, Path(str(licence.locate())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the folder that it is unpacked in")
    parser.add_argument("build", type=Path, help="CMake's folder")
    parser.add_argument("built", type=Path, help="the folder that libraries.sh has filled")
    options = parser.parse_args()
    (info,) = options.wheel.glob("*.dist-info")
    folder = info / "licenses/libraries"
    (folder / COMMON.name).mkdir(parents=True)

    uses = [("headers", source) for source in sorted(included(options.build))]
    uses += [("carried", source) for source in sorted(carried(options.wheel, options.built))]
    rows = {}
    for use, source in uses:
        rows[source.name] = f"{use:9}{source.name}={source.version}\n"
        shutil.copyfile(source.licence, folder / f"{source.name}.txt")
        for common in COMMON.iterdir():
            if bytes(common) in source.licence.read_bytes():
                shutil.copyfile(common, folder / COMMON.name / common.name)
    introduction = INTRODUCTION.format(system=platform.freedesktop_os_release()["PRETTY_NAME"])
    (folder / "README").write_text(introduction + "".join(sorted(rows.values())))


if __name__ == "__main__":
    main()
