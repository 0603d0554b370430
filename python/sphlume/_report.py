"""Fills in report.html."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ._measurements import read_measurements
from ._picture import Painter
from ._plots import Overlay, Plot, drawn_curves, homes_of, sections_of
from ._scene import Film, series_names
from ._templates import image_url, template
from .errors import CaseError
from .results import Results, read


def run_overlay(folder: Path, homes: Mapping[str, Plot], pairs: Mapping[str, str]) -> Overlay:
    plots = [plot for section in sections_of(read(folder)).values() for plot in section]
    curves = {(plot.title, name): plot.curves[name] for plot in plots for name in plot.curves}
    theirs = homes_of(plots)
    for ours, name in pairs.items():
        if ours in homes and name in theirs:
            curves[homes[ours].title, ours] = theirs[name].curves[name]
    return Overlay(folder.resolve().name, curves, False)


def table_overlay(path: Path, homes: Mapping[str, Plot], pairs: Mapping[str, str]) -> Overlay:
    curves, unmatched = read_measurements(path, {name: plot.unit for name, plot in homes.items()}, pairs)
    if unmatched:
        print(
            f"{path}: passing over {', '.join(unmatched)}. To pair one with a column of the run, use --match."
        )
    return Overlay(path.name, {(homes[name].title, name): curve for name, curve in curves.items()}, True)


def overlays_of(paths: Sequence[Path], plots: Sequence[Plot], pairs: Mapping[str, str]) -> list[Overlay]:
    homes = homes_of(plots)
    if not homes and not all(path.is_dir() for path in paths):
        raise CaseError("This run has no rows yet, so nothing can be laid over it.")
    for name in pairs.keys() - {"t", *homes}:
        raise CaseError(f"--match: the run has no column '{name}'. Choose from: t, {', '.join(homes)}.")
    overlays = [(run_overlay if path.is_dir() else table_overlay)(path, homes, pairs) for path in paths]
    for ours in pairs.keys() - {"t"} - {name for overlay in overlays for _, name in overlay.curves}:
        raise CaseError(f"--match: no --overlay has a column '{pairs[ours]}'. Check its name.")
    return overlays


def animation_of(results: Results, field: str | None, most: int) -> list[dict[str, Any]]:
    if most == 0 or len(results.sets) < max(len(series_names(results.setup)), 1):
        return []
    film = Film(results)
    numbers = np.unique(np.linspace(len(film.times) - 1, 0, most).round().astype(int)).tolist()
    painter = Painter(film, numbers, field)
    return [{"t": film.times[k], "src": image_url(painter.paint(k, "webp"), "webp")} for k in numbers]


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def report_page(
    results: Results,
    overlay_paths: Sequence[Path],
    pairs: Mapping[str, str],
    field: str | None,
    most_frames: int,
    window: tuple[float | None, float | None],
) -> str:
    from ._findings import findings_of  # SciPy's signal processing is slow to load.

    summary, sections = results.summary, sections_of(results)
    plots = [plot for section in sections.values() for plot in section]
    overlays = overlays_of(overlay_paths, plots, pairs)
    findings = findings_of(results, *window)
    frames = animation_of(results, field, most_frames)
    times = [plot.curves.index.max() for plot in plots if len(plot.curves)] + [frame["t"] for frame in frames]
    end = float(max(times, default=0)) or 1.0
    log = text_of(results.folder / "run.log").splitlines()

    return template("report.html", curves=partial(drawn_curves, overlays=overlays)).render(
        name=results.folder.resolve().name,
        summary=summary,
        setup=results.setup,
        progress=results.progress,
        case=text_of(results.folder / "case.xml"),
        losses=[line.partition("  Lost: ")[2] for line in log if "  Lost: " in line],
        sections=sections,
        overlays=overlays,
        frames=frames,
        findings=findings,
        end=end,
    )
