"""Runs one case at any spacing: for a short trial, or to its end."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from ._budget import Trial
from ._figures import studied_plots
from ._progress import progress_bar
from ._source import Source, digests_of
from ._study_folder import ConvergenceFolder
from ._warnings import collected_warnings
from .errors import CaseError
from .results import Results
from .simulation import Simulation

# The first steps are slow, and are not timed.
WARM_UP_STEPS = 3
# The least wall time between two lines of progress.
PROGRESS_SECONDS = 5.0


def warnings_of(run: Results, logged: list[str]) -> list[dict[str, str]]:
    """Those of the summary, and then any others that were logged."""
    listed = [{"kind": each["kind"], "message": each["message"]} for each in run.summary.get("warnings", [])]
    others = [text for text in dict.fromkeys(logged) if not any(each["message"] in text for each in listed)]
    return listed + [{"kind": "log", "message": text} for text in others]


@dataclass(frozen=True)
class Preview:
    """What a trial tells of a case."""

    trial: Trial
    dims: int
    end: float
    digest: str  # of the case with its includes and overrides, but for its end


@dataclass(frozen=True)
class StudyCase:
    source: Source
    device: str
    frames: bool
    say: Callable[[str], object]

    def preview(self, spacing: float | None, seconds: float) -> Preview:
        """Steps for so long in a temporary folder, at the case's own spacing if none is given."""
        began = time.monotonic()
        with collected_warnings(), self._open(spacing, frames=False) as sim:
            end, setup = sim.end, sim.results.setup
            root = ElementTree.parse(sim.results.folder / "case.xml").getroot()
            if "spacing" not in root.attrib:
                raise CaseError("This case has no spacing to refine. Give <Case> one, and shapes to fill.")
            if math.isinf(end):
                raise CaseError(
                    "This case ends after a number of steps, so each spacing would end at another time. "
                    'Give --end, or <Time end="...">.'
                )
            sim.step(WARM_UP_STEPS)
            first_t, started = sim["t"], time.monotonic()
            while not sim.finished and time.monotonic() - started < seconds:
                sim.step()
            covered, stepping = sim["t"] - first_t, time.monotonic() - started
            run = stepping if sim.finished or covered <= 0 else stepping * end / covered
        if not studied_plots(sim.results):
            raise CaseError(
                "This case has no probes, so there is nothing to compare. Add a <Pressure>, <Velocity>, "
                "<Level> or <Force> in <Probes>, or a <Column>."
            )
        trial = Trial(setup["spacing"], started - began, max(run, 1e-6), time.monotonic() - began)
        return Preview(trial, setup["dims"], end, digests_of(root)[0])

    def run(
        self, name: str, spacing: float, folder: ConvergenceFolder
    ) -> tuple[Results, list[dict[str, str]]]:
        """Goes on from the checkpoint if the study has started this run. Gives its warnings too."""
        self.say(f"The {name} run, at a spacing of {spacing:g} m")
        resume = folder.has_started(name)
        options = {"folder": folder.claim(name), "resume": resume, "overwrite": not resume}
        with (
            collected_warnings() as logged,
            progress_bar(None, f"The {name} run") as show,
            self._open(spacing, frames=self.frames, **options) as sim,
        ):
            # Asking for the part starts the run, and only then has it replaced an earlier one.
            shown_part, shown = sim.part_done, time.monotonic()
            folder.note_start(name)
            if finest := sim.results.setup.get("finest_spacing"):
                self.say(f"  refined to {finest:g} m")
            while not sim.finished:
                sim.step()
                part = sim.part_done
                show(part, f"spacing {spacing:g} m")
                if part - shown_part >= 0.1 and time.monotonic() - shown > PROGRESS_SECONDS:
                    self.say(f"  {100 * part:.0f} %, at t = {sim['t']:.4g} s")
                    shown, shown_part = time.monotonic(), part
        results = sim.results
        return results, warnings_of(results, logged)

    def _open(self, spacing: float | None, **options: Any) -> Simulation:
        variables = {} if spacing is None else {"spacing": spacing}
        # With nothing open to reading or writing, a run is the same as one of `sphlume run`.
        return Simulation(
            self.source, variables=variables, device=self.device, reads=None, writes=(), **options
        )
