"""A parameter sweep: one case with many values of its variables, in several processes."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from ._files import output_folder
from ._interrupts import interrupt_held
from ._pool import run_jobs
from ._progress import progress_bar
from ._source import CaseLike, Source, Variables
from ._study_folder import SweepFolder, SweepRun
from ._sweep_results import Sweep, label_of
from ._warnings import warn
from ._worker import Job, Outcome
from .errors import CaseError, RunError

__all__ = ["Sweep", "sweep"]

Point = Mapping[str, Any]


def sweep(
    case: CaseLike | Callable[..., CaseLike],
    values: Mapping[str, Iterable[Any]] | Iterable[Point] | pd.DataFrame,
    folder: str | os.PathLike[str],
    *,
    processes: int | None = None,
    device: str | Sequence[str] = "",
    variables: Variables | None = None,
    end: float | None = None,
    steps: int | None = None,
    overwrite: bool = False,
    resume: bool = False,
    frames: bool = True,
    checkpoint_every: float | None = 900,
    progress: bool | None = None,
) -> Sweep:
    """Runs the case with each of these values, each time in a process of its own and a folder in `folder`.

    `values` has a list for each name, of which every combination is run; or a row for each run, as a list
    of dicts or a DataFrame. The names are those of `variables`, unless `case` is a function, which is
    called with them as keywords and returns a case. `processes` run at a time, by default one for each
    `device`. The others are as for `Simulation` and its `run`.
    """
    devices = [device] if isinstance(device, str) else list(device)
    if not devices or (processes is not None and processes < 1):
        raise CaseError("a sweep needs one process or more, and a device.")
    folder, _ = output_folder(Path(folder), overwrite, resume)
    points, grid = points_of(values)
    if not callable(case) and (twice := points[0].keys() & (variables or {}).keys()):
        raise CaseError(f"'{min(twice)}' is in both `values` and `variables`. Take it out of one.")
    place = SweepFolder(folder.absolute(), overwrite, resume)
    if callable(case):
        sources = [Source.of(case(**point), variables, end, steps) for point in points]
    else:
        whole = Source.of(case, variables, end, steps)
        sources = [Source.of(whole, point) for point in points]
    labels = [{name: label_of(value) for name, value in point.items()} for point in points]
    keys = [json.dumps(label, sort_keys=True) for label in labels]
    if len(set(keys)) < len(keys):
        raise CaseError("`values` has one run twice. Take one out.")

    runs = place.plan({key: source.digests() for key, source in zip(keys, sources, strict=True)})
    jobs = {}
    for k, (source, run) in enumerate(zip(sources, runs, strict=True)):
        if run.status != "finished":
            own = place.path / run.folder
            goes_on = run.has_started and (own / "checkpoint.h5").exists()
            # Its messages are relocated here, where the code of a notebook's cells is known.
            jobs[k] = Job(replace(source, document=None), own, goes_on, frames, checkpoint_every)
    notes: list[str] = []
    parts = [float(run.status == "finished") for run in runs]
    with interrupt_held() as interrupts, progress_bar(progress) as show:
        show(sum(parts) / len(runs), counts_of(runs))
        with closing(run_jobs(jobs, processes or len(devices), devices, lambda: bool(interrupts))) as events:
            for k, event in events:
                if isinstance(event, Outcome):
                    error = sources[k].relocated(event.error)
                    has_started = runs[k].has_started or not error
                    place.note(runs[k], has_started=has_started, status=event.status, error=error)
                    notes += [
                        f"{title_of(labels[k])}: {sources[k].relocated(note)}" for note in event.notes()
                    ]
                    parts[k] = parts[k] if event.status == "interrupted" else 1
                else:
                    place.note(runs[k], has_started=True, status="interrupted")
                    parts[k] = event
                show(sum(parts) / len(runs), counts_of(runs))
        found = Sweep(place.path, labels, grid, runs)
        place.write(place.TABLE, found.table.to_csv())

    if all(run.error for run in runs):
        kind = CaseError if runs[0].status == "refused" else RunError
        raise kind(f"No run of the sweep has finished. With {title_of(labels[0])}: {runs[0].error}")
    for note in notes:
        warn(note)
    return found


def points_of(
    values: Mapping[str, Iterable[Any]] | Iterable[Point] | pd.DataFrame,
) -> tuple[list[Point], dict[str, list[Any]] | None]:
    """The values of each run, and the list for each name if they are all the combinations of such lists."""
    grid = None
    if isinstance(values, Mapping):
        for name, own in values.items():
            if isinstance(own, str) or not isinstance(own, Iterable):
                raise CaseError(f"'{name}' needs a list of values. One that is fixed goes into `variables`.")
        grid = {name: list(own) for name, own in values.items()}
        values = [dict(zip(grid, each, strict=True)) for each in product(*grid.values())]
    points = list(values.to_dict("records") if isinstance(values, pd.DataFrame) else values)
    if not all(isinstance(point, Mapping) for point in points):
        raise CaseError('give the values with their names, as in {"fill": [0.2, 0.3]}.')
    if not points or not points[0]:
        raise CaseError("`values` has nothing to run.")
    if any(point.keys() != points[0].keys() for point in points):
        raise CaseError(f"each run needs the same names as the first: {', '.join(points[0])}.")
    return points, grid


def title_of(label: Point) -> str:
    return ", ".join(f"{name}={value}" for name, value in label.items())


def counts_of(runs: Sequence[SweepRun]) -> str:
    finished, failed = sum(run.status == "finished" for run in runs), sum(bool(run.error) for run in runs)
    return f"{finished} of {len(runs)} runs" + f", {failed} failed" * bool(failed)
