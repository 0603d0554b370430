"""Every feature works with every other: the case runs, resumes bit for bit, and agrees on two ranks."""

import itertools

import numpy as np
import pytest
from random_features import HOOK, PAIRS, REFUSED, case_with, covering_groups

import compare_ranks
from harness import slow
from results import read_table
from stop_and_resume import differences
from test_ranks import assert_close, resume_on, run_on

SEED = 1
GROUPS = covering_groups(SEED, size=5)


def varies(table, prefix):
    return any(np.ptp(values) > 0 for name, values in table.items() if name.startswith(prefix))


# What shows that a feature took part.
ACTS = {
    "bodies": lambda run: varies(run.probes, "bodies") and varies(run.bodies, "buoy"),
    "openings": lambda run: run.totals["tap.mass"][-1] > 0 and run.totals["drain.mass"][-1] != 0,
    "fluids": lambda run: np.abs(run.frame("upper")["u"]).max() > 0.01,
    "refinement": lambda run: len(np.unique(run.frame("water")["spacing"])) == 2,
    "elastic": lambda run: varies(run.probes, "elastic"),
    "granular": lambda run: varies(run.probes, "granular"),
    "porous": lambda run: run.frame("water")["model.solid_fraction"].max() > 0.2,
    "heat": lambda run: run.probes["heat"][-1] < 0 and np.ptp(run.frame("water")["temperature"]) > 0,
    "field": lambda run: np.ptp(run.frame("water")["dye"]) > 1,
    "hook": lambda run: run.probes["push"][-1] > 0.5,
}


def test_the_groups_meet_every_pair():
    met = {pair for group in GROUPS for pair in itertools.combinations(group, 2)}
    assert met == set(PAIRS) - set(REFUSED)


@pytest.mark.parametrize(
    ("features", "dims"),
    [
        *(pytest.param(group, 2, id="-".join(group)) for group in GROUPS),
        *(slow(group, 3, id="-".join((*group, "3D"))) for group in covering_groups(SEED + 1, size=4)),
        *(slow(pair, 2, id="-".join((*pair, "alone"))) for pair in PAIRS if pair not in REFUSED),
    ],
)
def test_features_run_resume_and_agree_on_two_ranks(sphlume, features, dims):
    sphlume.write("hook.py", HOOK)
    case = case_with(features, SEED, dims)
    whole = run_on(sphlume, 1, case)
    assert [name for name in features if not ACTS[name](whole)] == []
    assert whole.summary["lost_particles"] == 0
    assert whole.summary["warnings"] == []

    pieces = run_on(sphlume, 1, case, "--steps=47")
    resume_on(sphlume, 1, pieces)
    assert differences(whole.folder, pieces.folder) == []

    if dims == 2:
        two = run_on(sphlume, 2, case)
    else:
        # Packing can magnify rounding a millionfold in a narrow gap, so steps are compared from one start.
        two, own_start = (run_on(sphlume, ranks, case, "--steps=1") for ranks in (1, 2))
        assert compare_ranks.distance(two, own_start) < 1e-6
        resume_on(sphlume, 2, two)
    assert compare_ranks.distance(whole, two) < 1e-9
    for table in whole.folder.glob("*.csv"):
        assert_close(read_table(table), read_table(two.folder / table.name), 1e-7)


@pytest.mark.parametrize("pair", REFUSED, ids="-".join)
def test_a_pair_that_cannot_work_is_refused_before_the_first_step(sphlume, pair):
    run = sphlume.run(case_with(pair, SEED), status=2)
    assert "case.xml:" in sphlume.printed
    assert "soil" in sphlume.printed
    assert not (run.folder / "totals.csv").exists()
