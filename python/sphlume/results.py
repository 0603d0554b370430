"""The output folder of a run, which may still be going."""

import json
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
from numpy.typing import ArrayLike

from ._arrays import parse_table, read_vtk_xml
from ._columns import groups_of, table_of
from ._format_1 import migrated_setup
from ._scene import Film
from ._series import Series
from ._surface_loads import LoadSeries, SurfaceLoads
from ._templates import notebook_html
from ._units import Units, total_units
from .conversions import optional_import, to_pyvista, to_xarray
from .errors import CaseError

if TYPE_CHECKING:
    import pyvista
    import xarray

    from ._picture import Picture

__all__ = ["LoadSeries", "Results", "Series", "SurfaceLoads", "read"]

# A notebook draws no larger run unless it is asked to.
MOST_PARTICLES_SHOWN = 2_000_000
# What needs SciPy or Matplotlib imports that when it is called, since they are slow to load.


def read(folder: str | os.PathLike[str]) -> "Results":
    """The run in this folder."""
    path = Path(folder)
    if not any((path / name).is_file() for name in ("run.log", "totals.csv", "setup.json")):
        raise CaseError(
            f"{path}: there is no run here. Name an output folder, which is NAME-out for NAME.xml."
        )
    return Results(path)


class Results:
    """Tables are read afresh each time, and have the time `t` as their index."""

    def __init__(self, folder: Path, owner: object = None) -> None:
        self.folder = folder
        self._owner = owner  # of a temporary folder

    def __repr__(self) -> str:
        return f"sphlume.read({str(self.folder)!r})"

    @property
    def probes(self) -> pd.DataFrame:
        return self._own_table("probes.csv")

    @property
    def totals(self) -> pd.DataFrame:
        return self._own_table("totals.csv")

    @property
    def bodies(self) -> pd.DataFrame:
        return self._own_table("bodies.csv")

    def table(self, name: str) -> pd.DataFrame:
        """`probes`, `totals`, `bodies`, or any table in the folder by its file's name, such as a tool's.

        `attrs["units"]` has the units that are known, by the names of scalars and of whole vectors.
        """
        if name in ("probes", "totals", "bodies"):
            return self._own_table(f"{name}.csv")
        content = (self.folder / name).read_bytes()
        whole_rows = content[: content.rfind(b"\n") + 1] or b"t\n"
        table = pd.DataFrame(parse_table(whole_rows))
        # The apostrophe keeps a spreadsheet from taking the name for a formula.
        table.columns = table.columns.str.replace(r"^'(?=[-=+@\t\r])", "", regex=True)
        table = table.set_index("t") if "t" in table else table
        table.attrs["units"] = self._units_of(name, table)
        return table

    @property
    def summary(self) -> dict[str, Any]:
        """summary.json. Until that is written it is progress.json, with the `status` `unfinished`."""
        return self._json("summary.json") or {"status": "unfinished"} | self.progress

    @property
    def progress(self) -> dict[str, Any]:
        return self._json("progress.json")

    @cached_property
    def setup(self) -> dict[str, Any]:
        if not (setup := self._json("setup.json")):
            raise CaseError(
                f"{self.folder}: this run has no setup.json. Run it again, or resume it to a later end."
            )
        return setup if "units" in setup else migrated_setup(setup)

    @cached_property
    def dims(self) -> int:
        if (self.folder / "setup.json").exists():
            return int(self.setup["dims"])
        return 3 if "com.z" in self.totals else 2

    @property
    def sets(self) -> list[str]:
        """The names of the series of frames: those of their sets, or `bodies` for one that many share."""
        return list(self._series_paths())

    def frames(self, name: str) -> Series:
        paths = self._series_paths()
        for number, entry in enumerate(self._json("setup.json").get("sets", [])):
            if entry["name"] == name and entry.get("series") in paths:
                return Series(paths[entry["series"]], self.dims, self, number)
        if name not in paths:
            raise CaseError(
                f"{self.folder}: no set '{name}' has frames here. These do: {', '.join(paths) or 'none'}."
            )
        return Series(paths[name], self.dims, self)

    def frame(self, name: str, t: float | None = None) -> pd.DataFrame:
        """The set's frame that is nearest to this time, or its last."""
        series = self.frames(name)
        return series[series.number_at(t)]

    def sample(self, points: ArrayLike, t: float | None = None) -> pd.DataFrame:
        """The fluid's fields at these points, a row to each, in that frame. They are NaN where it is dry."""
        from ._sampling import sample

        film = Film(self)
        return sample(film.scene(film.number_at(t)), points)

    def loads(self, name: str) -> LoadSeries:
        """What a `Loads` has written, by its `name` or else by its solid's."""
        return LoadSeries(self._written_by("Loads", name, ".loads.vtp.series"), self.dims, self)

    def average(self, name: str = "average") -> pd.DataFrame:
        """An `Average`, with a row for each point. `attrs` has `from`, `to`, `samples` and `shape`."""
        grid = read_vtk_xml(self._written_by("Average", name, ".vti"))
        table = table_of({"r": grid["Points"]["Points"]} | grid["PointData"], self.dims)
        notes = grid["FieldData"]
        table.attrs = {
            "from": float(notes["from"][0]),
            "to": float(notes["to"][0]),
            "samples": int(notes["samples"][0]),
            "shape": tuple(notes["shape"][: self.dims].tolist()),
        }
        return table

    def to_xarray(self, table: str = "probes") -> "xarray.Dataset":
        """`probes`, `bodies`, `totals` or a tool's file, along `t`. See `sphlume.to_xarray`."""
        return to_xarray(self.table(table))

    def to_pyvista(self, name: str | None = None, t: float | None = None) -> "pyvista.DataObject":
        """That frame as a cloud of points. With no `name`, a `MultiBlock` of all sets by their names."""
        if name is not None:
            return to_pyvista(self.frame(name, t))
        with optional_import():
            import pyvista

        film = Film(self)
        return pyvista.MultiBlock(
            {name: to_pyvista(own) for name, own in film.scene(film.number_at(t)).sets.items()}
        )

    def surface(
        self,
        t: float | None = None,
        *,
        fluid: str | None = None,
        closed: bool = False,
        pitch: float | None = None,
    ) -> "pyvista.PolyData":
        """The free surface in that frame, with the fluid's fields. The options are those of the command."""
        with optional_import():
            import pyvista
        from ._closed_surface import closed_surface_of
        from ._surface import surface_of

        film = Film(self)
        film.check_fluid(fluid, "fluid")
        if pitch is not None and not pitch > 0:
            raise CaseError(f"pitch: give a length that is greater than 0, and not {pitch}.")
        scene = film.scene(film.number_at(t)).with_only(fluid)
        return pyvista.PolyData(closed_surface_of(scene, pitch, True) if closed else surface_of(scene, pitch))

    def picture(self, t: float | None = None, field: str | None = None) -> "Picture":
        """That frame of all sets, coloured by a field such as `speed`, `p` or `u.x`."""
        from ._picture import Picture

        return Picture(Film(self), t, field)

    def _repr_html_(self) -> str:
        """The summary, the last frame, and the probes."""
        from ._histories import histories_png

        summary, pictures = self.summary, {}
        particles = sum(entry.get("particles", 0) for entry in self._json("setup.json").get("sets", []))
        if max(particles, summary.get("particles", 0)) <= MOST_PARTICLES_SHOWN:
            with suppress(CaseError):  # It may have no frames.
                pictures["The last frame"] = self.picture()._repr_png_()
        if not self.probes.empty:
            pictures["The probes"] = histories_png(self.probes)
        return notebook_html("results", self.folder, summary, pictures)

    def _written_by(self, element: str, name: str, ending: str) -> Path:
        paths = {
            path.name.removesuffix(ending): path
            for path in sorted(self.folder.glob(f"*{ending}"))
            if self._is_own(path.name)
        }
        if name not in paths:
            others = ", ".join(paths) or "none"
            raise CaseError(f"{self.folder}: no <{element}> has written '{name}' here. There are: {others}.")
        return paths[name]

    def _series_paths(self) -> dict[str, Path]:
        """Those of the run itself, and not of its samples."""
        found = {}
        for path in sorted(self.folder.glob("*.*.series")):
            name, kind, _ = path.name.rsplit(".", 2)
            has_frames = kind != "vtp" and (self.folder / f"frames/{name}_00000.{kind}").exists()
            if has_frames and self._is_own(path.name):
                found[name] = path
        return found

    def _is_own(self, name: str) -> bool:
        """Whether the run wrote this file. A folder of format 1 has no list of them."""
        listing = self.folder / "run-files.txt"
        is_listed = not listing.exists() or os.fsencode(name) in listing.read_bytes().splitlines()
        return is_listed and (self.folder / name).exists()

    def _own_table(self, name: str) -> pd.DataFrame:
        if self._is_own(name):
            return self.table(name)
        return pd.DataFrame(index=pd.Index([], name="t", dtype=float))

    def _units_of(self, file: str, table: pd.DataFrame) -> Units:
        if (
            file not in ("probes.csv", "totals.csv", "bodies.csv")
            or not (self.folder / "setup.json").exists()
        ):
            return Units()
        known = self.setup["units"] | (total_units(self.dims) if file == "totals.csv" else {})
        return Units({name: known[name] for name in groups_of(table) if name in known})

    def _json(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder / name).read_bytes()))
        except FileNotFoundError:
            return {}
