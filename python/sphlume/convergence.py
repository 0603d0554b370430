"""A convergence study: one case at three spacings, and an error bar for each figure of its probes."""

import math
import os
import time
from collections.abc import Callable, Sequence
from itertools import pairwise

from ._budget import Trial, finest_within, trial_seconds
from ._figures import BATCHES, Window, curves_of, table_of, window_in
from ._files import output_folder
from ._source import CaseLike, Source, Variables
from ._study_folder import RUNS, ConvergenceFolder
from ._study_output import Convergence, csv_of, page_of
from ._study_runs import Preview, StudyCase
from ._warnings import warn
from .errors import CaseError, RunError
from .results import Results

__all__ = ["Convergence", "converge"]

USUAL_RATIO = 1.5
# As Celik et al. (2008) advise. Below it, the differences between runs are lost among other errors.
LEAST_RATIO = 1.3


def converge(
    case: CaseLike,
    folder: str | os.PathLike[str] | None = None,
    *,
    budget: float | None = None,
    ratio: float | None = None,
    spacings: Sequence[float] | None = None,
    window: tuple[float | None, float | None] = (None, None),
    variables: Variables | None = None,
    end: float | None = None,
    device: str = "",
    overwrite: bool = False,
    resume: bool = False,
    frames: bool = True,
    progress: Callable[[str], object] = lambda line: None,
) -> Convergence:
    """Runs the case at three spacings, and gives each probe's mean, extremes and impulse with an error bar.

    The finest spacing is the case's own, or the finest that fits a `budget` of wall time in seconds. Each of
    the others is `ratio` times coarser. Or `spacings` gives all three. `window` is the span of time that the
    figures are taken over: by default the whole run, or that of the study which is resumed. `progress` is
    called with lines of text. The others are as for `Simulation`.
    """
    began = time.monotonic()
    given = checked_spacings(budget, ratio, spacings, variables or {})
    folder, owner = output_folder(folder, overwrite, resume)
    place = ConvergenceFolder(folder, overwrite, resume)
    study = StudyCase(Source.of(case, variables, end), device, frames, progress)

    progress("Setting the case up")
    preview = study.preview(given[0] if given else None, trial_seconds(budget) if budget else 0)
    if tuple(window) == (None, None):
        window = place.earlier_window()
    start, stop = checked_window(window, preview.end)
    fingerprint = f"{preview.digest} {given} {ratio}"
    chosen = place.earlier_spacings(fingerprint)
    may_narrow = not (chosen or given or ratio)
    if chosen is None:
        ratio = ratio or USUAL_RATIO
        chosen = given or ladder(finest_spacing(study, preview, budget, ratio), ratio)
        place.plan(chosen, fingerprint)
    place.note_window(window)
    place.drop(place.TABLE, place.PAGE)

    runs, notes = run_all(study, place, chosen, fingerprint, may_narrow)
    runs = [Results(run.folder, owner) for run in runs]
    used = window_in(runs, start, stop)
    doubts = doubts_of(runs, used, stop)
    if budget and (spent := time.monotonic() - began) > budget:
        doubts.append(
            f"It took {spent:.0f} s of a budget of {budget:g} s: the runs were slower than the trial."
        )
    notes += [{"run": "study", "kind": "study", "message": message} for message in doubts]

    spacings = [run.setup["spacing"] for run in runs]
    found = Convergence(table_of(runs, used), spacings, runs, used, notes, place.path, owner)
    place.write(place.TABLE, csv_of(found.table))
    place.write(place.PAGE, page_of(found))
    for note in notes:
        warn(f"{note['run']}: {note['message']}")
    return found


def checked_spacings(
    budget: float | None,
    ratio: float | None,
    spacings: Sequence[float] | None,
    variables: Variables,
) -> list[float] | None:
    """Checks the options that choose the spacings. Gives those that are named, the finest first."""
    if budget is not None and not 0 < budget < math.inf:
        raise CaseError(f"--budget {budget:g}: give a time that is greater than 0.")
    if ratio is not None and not LEAST_RATIO <= ratio < math.inf:
        raise CaseError(
            f"--ratio {ratio:g}: give {LEAST_RATIO} or more, or the runs are too alike to compare."
        )
    if spacings is None:
        return None
    if budget is not None or ratio is not None or "spacing" in variables:
        raise CaseError(
            "--spacings leaves nothing for --budget, --ratio or --set spacing to choose. Drop one."
        )
    given = sorted(map(float, spacings))
    if len(given) != 3 or not all(0 < spacing < math.inf for spacing in given):
        raise CaseError("--spacings: give three that are greater than 0, as in 0.04,0.02,0.01.")
    if any(coarser / finer < LEAST_RATIO - 1e-9 for finer, coarser in pairwise(given)):
        raise CaseError(
            f"--spacings: make each {LEAST_RATIO} times the next or more. Closer runs are too alike."
        )
    return given


def checked_window(window: tuple[float | None, float | None], end: float) -> Window:
    start, stop = window[0] or 0.0, end if window[1] is None else window[1]
    # An end that is a formula may have been typed to six digits.
    if not 0 <= start < min(stop, end) or not stop <= end * (1 + 1e-5):
        raise CaseError(
            f"The window from {start:g} to {stop:g} s must run forwards, within the run's 0 to {end:g} s. "
            "Change --from or --to, or give a later --end."
        )
    return start, min(stop, end)


def ladder(finest: float, ratio: float) -> list[float]:
    # Twelve digits drop the last bits of the product, which would show in case.xml.
    return [finest, *(float(f"{finest * ratio**power:.12g}") for power in (1, 2))]


def finest_spacing(study: StudyCase, preview: Preview, budget: float | None, ratio: float) -> float:
    if budget is None:
        return preview.trial.spacing

    def told(trial: Trial) -> Trial:
        study.say(f"A run at a spacing of {trial.spacing:g} m would step for some {trial.run:.1f} s")
        return trial

    def try_spacing(spacing: float) -> Trial:
        return told(study.preview(spacing, trial_seconds(budget)).trial)

    return finest_within(budget, told(preview.trial), try_spacing, ratio, preview.dims)


def run_all(
    study: StudyCase, place: ConvergenceFolder, spacings: list[float], fingerprint: str, may_narrow: bool
) -> tuple[list[Results], list[dict[str, str]]]:
    """Gives the runs with the finest first, and their warnings. It starts with the coarsest, the cheapest."""
    runs: list[Results] = []
    notes: list[dict[str, str]] = []
    for name, spacing in zip(reversed(RUNS), reversed(spacings), strict=True):
        try:
            run, own = study.run(name, spacing, place)
        except (CaseError, RunError) as error:
            verb = "was refused" if isinstance(error, CaseError) else "failed"
            cause = f"The {name} run, at a spacing of {spacing:g} m, {verb}: {error}"
            if name == "coarse" and may_narrow:
                remedy = f"The study has gone on with a ratio of {LEAST_RATIO}."
                study.say(f"That {verb}, so the ratio is now {LEAST_RATIO}")
                closer = ladder(spacings[0], LEAST_RATIO)
                place.plan(closer, fingerprint)
                runs, notes = run_all(study, place, closer, fingerprint, may_narrow=False)
                return runs, [{"run": "study", "kind": "study", "message": f"{cause}\n{remedy}"}, *notes]
            if name != "fine":
                cause += "\nIf that is too coarse, give finer --spacings, --set spacing or a larger --budget."
            raise type(error)(cause) from error.__cause__
        runs.insert(0, run)
        notes += [{"run": name} | warning for warning in own]
        if len(runs) > 1 and runs[0].setup["sets"] == runs[1].setup["sets"] and has_particles(run):
            raise CaseError(
                "Two spacings gave the same particles, so their runs say nothing of the error. Fill shapes "
                "rather than read particles from a file, or give finer --spacings."
            )
    return runs, notes


def has_particles(run: Results) -> bool:
    """At the start. A tank that inlets fill may have none."""
    return any(entry["particles"] for entry in run.setup["sets"])


def doubts_of(runs: Sequence[Results], window: Window, wanted_stop: float) -> list[str]:
    """What makes the bars less than they seem."""
    doubts = []
    if window[1] < wanted_stop * (1 - 1e-6):
        doubts.append(f"A run stopped at {window[1]:g} s, so the window ends there.")
    curves = [curve for run in runs for curve in curves_of(run).values()]
    rows = min(len(curve.loc[window[0] : window[1]]) for curve in curves)  # type: ignore[misc]
    if rows < 2 * BATCHES:
        doubts.append(
            f"A run has only {rows} rows in the window, too few to tell its extremes and its noise. Widen "
            "the window, or lower `every` in <Probes>."
        )
    fine, coarse = (run.setup["variables"].get("h") for run in (runs[0], runs[-1]))
    if fine and fine == coarse:
        doubts.append(
            "The smoothing length h is the same in all runs, so the bars leave out its error. Make it a "
            "multiple of `spacing`."
        )
    return doubts
