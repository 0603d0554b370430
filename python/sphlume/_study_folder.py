"""The output folder of a study of several runs. As in that of a run, only what is listed is ever replaced."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar

from ._files import replacing
from .errors import CaseError

RUNS = ("fine", "medium", "coarse")


class StudyFolder:
    """Making one only checks the folder. Its record has the plan, and the names that studies have written."""

    KIND: ClassVar[str]  # The record is KIND.json.
    PLAN: ClassVar[tuple[str, ...]]  # the keys of the record's plan
    NAMES: ClassVar[tuple[str, ...]]  # that every such study writes
    # How its user asks to resume, to overwrite and for another folder.
    RESUME: ClassVar[str]
    OVERWRITE: ClassVar[str]
    ELSEWHERE: ClassVar[str]

    def __init__(self, path: Path, overwrite: bool, resume: bool) -> None:
        if path.exists() and not path.is_dir():
            raise CaseError(f"{path}: this is a file. Name a folder{self.ELSEWHERE}.")
        self.path, self._record_name, self._signature = path, f"{self.KIND}.json", f"sphlume {self.KIND}"
        self._record = self._read_record()
        if self._record and not (overwrite or resume):
            raise CaseError(
                f"{path}: this folder holds an earlier study. Add {self.RESUME} to go on with it or "
                f"{self.OVERWRITE} to replace it, or name another{self.ELSEWHERE}."
            )
        self._check_free([self._record_name, *self.NAMES])
        self._resumes = resume and bool(self._record)

    def claim(self, name: str) -> Path:
        """Lists a name before it is written."""
        if name not in self._record["written"] and os.path.lexists(self.path / name):
            raise CaseError(f"{self.path}: no study wrote '{name}'. Move it away, and add {self.RESUME}.")
        self._save(written=sorted({*self._record["written"], name}))
        return self.path / name

    def write(self, name: str, text: str) -> None:
        with replacing(self.claim(name)) as temporary:
            temporary.write_text(text, encoding="utf-8", errors="replace")

    def drop(self, *names: str) -> None:
        """For the files of an earlier study, which would pass for those of the new runs."""
        stale = {*names} & set(self._record["written"])
        for name in stale:
            (self.path / name).unlink(missing_ok=True)
        self._save(written=sorted(set(self._record["written"]) - stale))

    def _check_free(self, names: Sequence[str]) -> None:
        own = set(self._record.get("written", []))
        for name in names:
            if name not in own and os.path.lexists(self.path / name):
                raise CaseError(
                    f"{self.path}: a study would write '{name}', which is there and which no study wrote. "
                    f"Name another folder{self.ELSEWHERE}, or move that away."
                )

    def _start(self, names: Sequence[str], **plan: object) -> None:
        """Claims these. An earlier study's runs are left to the engine, which replaces only its own files."""
        self._check_free(names)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CaseError(
                f"{self.path}: cannot write here: {error.strerror}. Name another folder{self.ELSEWHERE}."
            ) from None
        self._save(written=sorted({*self._record.get("written", [self._record_name]), *names}), **plan)

    def _read_record(self) -> dict[str, Any]:
        try:
            record = dict(json.loads((self.path / self._record_name).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
        is_whole = record.keys() >= {"written", *self.PLAN}
        return record if is_whole and record.get("written_by") == self._signature else {}

    def _save(self, **changes: object) -> None:
        self._record = {"written_by": self._signature} | self._record | changes
        with replacing(self.path / self._record_name) as temporary:
            temporary.write_text(json.dumps(self._record, indent=2) + "\n", encoding="utf-8")


class ConvergenceFolder(StudyFolder):
    TABLE, PAGE = "converge.csv", "converge.html"
    KIND, PLAN, NAMES = "converge", ("fingerprint", "spacings", "started"), (TABLE, PAGE, *RUNS)
    RESUME, OVERWRITE, ELSEWHERE = "--resume", "--overwrite", " with -o"

    def earlier_spacings(self, fingerprint: str) -> list[float] | None:
        """Those of the study that is resumed, if one is."""
        if not self._resumes:
            return None
        if fingerprint != self._record["fingerprint"]:
            raise CaseError(
                f"{self.path}: the study here has another case, --set, --ratio or --spacings. Give the same "
                "to resume it, or start again with --overwrite."
            )
        return list(self._record["spacings"])

    def earlier_window(self) -> tuple[float | None, float | None]:
        """As it was given to the study that is resumed, if one is."""
        start, stop = (self._resumes and self._record.get("window")) or (None, None)
        return start, stop

    def note_window(self, window: Sequence[float | None]) -> None:
        self._save(window=[time if time is None else float(time) for time in window])

    def plan(self, spacings: Sequence[float], fingerprint: str) -> None:
        self._start([], fingerprint=fingerprint, spacings=list(spacings), started=[])

    def has_started(self, run: str) -> bool:
        """Whether that folder holds a run of this plan."""
        return run in self._record["started"]

    def note_start(self, run: str) -> None:
        self._save(started=sorted({*self._record["started"], run}))


@dataclass
class SweepRun:
    """What the record keeps of one run."""

    folder: str
    case_digest: str  # of all but its end
    time_digest: str
    has_started: bool = False  # whether the folder holds this run
    status: str = "waiting"
    error: str = ""


class SweepFolder(StudyFolder):
    TABLE = "sweep.csv"
    KIND, PLAN, NAMES = "sweep", ("runs",), (TABLE,)
    RESUME, OVERWRITE, ELSEWHERE = "resume=True", "overwrite=True", ""

    def plan(self, digests: Mapping[str, tuple[str, str]]) -> list[SweepRun]:
        """Takes the `Source.digests` of each run, by its values. A resumed sweep may have other runs."""
        earlier = self._record["runs"] if self._resumes else {}
        self._runs = {key: SweepRun(**run) for key, run in earlier.items()}
        for key, (case_digest, time_digest) in digests.items():
            run = self._runs.setdefault(key, SweepRun(f"run-{len(self._runs):03}", case_digest, time_digest))
            if run.has_started and run.case_digest != case_digest:
                raise CaseError(
                    f"{self.path}: the run of {key} here has another case, or other `variables`. Give the "
                    "same to resume it, or start again with overwrite=True."
                )
            if run.status != "finished" or run.time_digest != time_digest:
                run.status, run.error = "interrupted" if run.has_started else "waiting", ""
            run.case_digest, run.time_digest = case_digest, time_digest
        self._start([run.folder for run in self._runs.values()], runs=self._plain_runs())
        self.drop(self.TABLE)
        return [self._runs[key] for key in digests]

    def note(self, run: SweepRun, **changes: object) -> None:
        if not changes.items() <= vars(run).items():
            vars(run).update(changes)
            self._save(runs=self._plain_runs())

    def _plain_runs(self) -> dict[str, dict[str, Any]]:
        return {key: asdict(run) for key, run in self._runs.items()}
