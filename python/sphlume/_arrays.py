"""The files of an output folder as plain arrays. The scripts use this where there is no pandas."""

import base64
import csv
import io
import json
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import h5py
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]


def parse_table(content: bytes) -> Arrays:
    """The columns of a CSV file of numbers, by the names in its header. An empty cell is NaN."""
    header, *rows = filter(None, csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    values = np.array([[float(cell or "nan") for cell in row] for row in rows])
    return dict(zip(header, values.reshape(len(rows), len(header)).T, strict=True))


def read_series(path: Path) -> list[dict[str, Any]]:
    """The `name` and the `time` of each frame. The name is a path from the series' folder."""
    return list(json.loads(path.read_bytes())["files"])


def read_hdf(path: Path) -> Arrays:
    """A frame's point data, and its positions as `r`."""
    # Given a file object, HDF5 takes no lock, which many clusters refuse. With `locking=False` it would fail
    # on a frame that the user has open too.
    with path.open("rb") as stream, h5py.File(stream) as file:
        grid = file["VTKHDF"]
        return {"r": grid["Points"][:]} | {name: array[:] for name, array in grid["PointData"].items()}


def read_vtk_xml(path: Path) -> dict[str, Arrays]:
    """The arrays of a run's own VTI or VTP file, by their sections, such as `PointData`.

    An image gets `Points` too, and its counts along each axis as the field data `shape`.
    """
    root = ElementTree.parse(path).getroot()
    is_little = root.get("byte_order") == "LittleEndian"

    def values_of(array: ElementTree.Element) -> Array:
        if array.get("format") == "ascii":
            return np.array((array.text or "").split(), float)
        number = np.dtype(array.attrib["type"].lower()).newbyteorder("<" if is_little else ">")
        values = np.frombuffer(base64.b64decode(array.text or ""), number, offset=8).copy()
        width = int(array.attrib["NumberOfComponents"])
        return values.reshape(-1, width) if width > 1 else values

    sections = {
        section.tag: {array.attrib["Name"]: values_of(array) for array in section}
        for section in root.iterfind(".//DataArray/..")
    }
    for image in root.iter("ImageData"):
        origin, pitch, extent = (
            np.array(image.attrib[name].split(), float) for name in ("Origin", "Spacing", "WholeExtent")
        )
        shape = sections["FieldData"]["shape"] = extent[1::2].astype(int) + 1
        sections["Points"] = {
            "Points": origin + pitch * np.indices(shape.tolist()).reshape(3, -1, order="F").T
        }
    return sections
