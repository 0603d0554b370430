"""The quick studies of the validation, at coarser spacings and with the same tolerances."""

import subprocess
import sys

import pytest

from harness import slow, tank_case
from results import PROGRAM, ROOT, Check, Runner, report
from validation.benchmarks import cavity_at
from validation.bodies import floating, tumbling
from validation.elastic import cantilever, loaded_plate, rubber_block, swinging_beam
from validation.exact import channels, taylor_green
from validation.fluids import bubble, drop
from validation.granular import column, heap
from validation.heat import heated_cavity
from validation.porous import plug
from validation.still_water import still
from validation.study import Study
from validation.thick_fluids import mound
from validation.wetting import capillary_rise, oscillating_drop


@pytest.mark.parametrize(
    ("run", "coarseness"),
    [
        pytest.param(channels, 1, id="channels"),
        pytest.param(taylor_green, 2, id="taylor-green"),
        pytest.param(lambda study: cavity_at(study, 100, 1 / 100), 2, id="cavity"),
        pytest.param(lambda study: still(study, "slope", "--end=1.5"), 1.6, id="slope"),
        slow(lambda study: still(study, "sphere", "--end=0.2"), 1.25, id="sphere"),
        slow(floating, 1, id="floating"),
        pytest.param(tumbling, 1, id="tumbling"),
        pytest.param(drop, 1, id="drop"),
        pytest.param(lambda study: cantilever(study, 2), 1, id="cantilever"),
        slow(lambda study: cantilever(study, 3), 1, id="cantilever-3d"),
        pytest.param(swinging_beam, 2, id="swinging-beam"),
        slow(loaded_plate, 1, id="loaded-plate"),
        pytest.param(rubber_block, 2, id="rubber-block"),
        pytest.param(column, 2, id="granular-column"),
        pytest.param(heap, 1, id="heap"),
        slow(lambda study: bubble(study, (2,)), 4 / 3, id="bubble"),
        pytest.param(oscillating_drop, 1, id="oscillating-drop"),
        slow(capillary_rise, 1, id="capillary-rise"),
        slow(heated_cavity, 1, id="heated-cavity"),
        slow(mound, 1, id="mound"),
        slow(plug, 1, id="plug"),
    ],
)
def test_a_study_passes(tmp_path, run, coarseness):
    checks = run(Study(Runner(PROGRAM, tmp_path), coarseness=coarseness))
    assert checks
    assert [check for check in checks if not check.passed] == []


@pytest.mark.parametrize(
    ("value", "verdict"), [(1.05, "pass"), (1.15, "known miss"), (1.25, "FAIL"), (float("nan"), "FAIL")]
)
def test_a_known_miss_passes_until_it_grows(capsys, value, verdict):
    assert report([Check("Heave", value, 1, 0.1)], {"Heave": 0.2}) == (verdict != "FAIL")
    assert f"| {verdict} |" in capsys.readouterr().out
    assert report([Check("Pitch", value, 1, 0.1)], {"Heave": 0.2}) == (verdict == "pass")


def test_the_scripts_read_a_run_without_pandas_vtk_or_the_extension_module(sphlume):
    folder = sphlume.run(tank_case()).folder
    script = f"""if True:
        import pathlib, sys
        sys.modules |= dict.fromkeys(["pandas", "scipy", "vtkmodules", "sphlume._engine"])
        from results import Results
        results = Results(pathlib.Path({str(folder)!r}))
        print(len(results.frame("water")["id"]), round(results.totals["mass"][0]))"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "scripts").split() == [
        b"300",
        b"120",
    ]
