"""`sphlume converge`. Its statistics are tried on made-up series. See scripts/converge_exact.py too."""

import json
import math
import signal
import subprocess
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from sphlume import CaseError, RunError, SphlumeWarning, read
from sphlume._budget import Trial, finest_within

from harness import cloud_case, files_of, tank_case
from results import PROGRAM

pytestmark = pytest.mark.extension

SPACINGS = (1, 1.5, 2.25)


def estimate(values, spacings=SPACINGS, **options):
    from sphlume._gci import estimate

    return estimate(spacings, values, **options)


def test_the_example_of_celik_has_its_order_and_its_extrapolation():
    found = estimate((6.063, 5.972, 5.863), (1, 1.5, 2))
    assert found.verdict == "converges"
    assert found.order == pytest.approx(1.534, abs=1e-3)
    assert found.extrapolated == pytest.approx(6.1685, abs=1e-4)


@pytest.mark.parametrize("spacings", [SPACINGS, (1, 1.3, 2.6), (1, 1.9, 2.6)])
@pytest.mark.parametrize("order", [0.6, 1, 1.5, 2])
def test_a_power_law_is_recovered_and_its_bar_is_tight(spacings, order):
    found = estimate([7 - 0.1 * h**order for h in spacings], spacings)
    assert (found.order, found.extrapolated) == pytest.approx((order, 7))
    assert 0.125 - 1e-9 < found.error < 0.3
    if order <= 1:
        assert found.error == pytest.approx(0.125)


def test_the_bar_holds_where_the_order_falls_at_finer_spacings():
    """The speed on the axis of a channel, with 36, 24 and 16 particles across. The plain GCI is 0.0038."""
    found = estimate((0.94064, 0.93722, 0.93000))
    assert 0.94657 - 0.94064 < found.error < 0.01


@pytest.mark.parametrize(
    ("values", "options", "verdict", "error"),
    [
        ((10, 10.1, 11), {}, "order too high", 3),
        ((10, 10, 11), {}, "order too high", 3),
        ((10, 10.5, 9.5), {}, "oscillates", 3),
        ((10, 11, 10.5), {}, "does not converge", math.nan),
        ((10, 10.2, 10.1), {}, "does not converge", math.nan),
        ((10, 10.2, 10.1), {"may_jitter": True}, "oscillates", 0.6),
        ((10, 11, 10.5), {"may_jitter": True}, "does not converge", math.nan),
        ((10, 10.2, 10.3), {"may_jitter": True}, "does not converge", math.nan),
        ((10, 12, 13), {}, "does not converge", math.nan),
        ((10, 11, 11), {}, "does not converge", math.nan),
        ((10, 11, 12.1), {}, "does not converge", math.nan),
        ((1000, 1000.2, 1000.3), {}, "flat", 0.9),
        ((0, 0.2, 0.3), {}, "does not converge", math.nan),
        ((0, 0.2, 0.3), {"scale": 1000}, "flat", 0.9),
        ((10, 12, 13), {"scatter": 1.5}, "within scatter", 4.5),
        ((10, 11, 12.5), {"scatter": 0.1}, "converges", 2.6),
        ((5, 5 + 1e-6, 5), {"rounding": 1e-5}, "within rounding", 5e-5),
        ((0, 0, 0), {}, "within rounding", 0),
        ((1, math.inf, 3), {}, "not finite", math.nan),
    ],
)
def test_verdicts(values, options, verdict, error):
    found = estimate(values, **options)
    assert (found.verdict, found.error) == (verdict, pytest.approx(error, nan_ok=True))


def table_from(folder, columns_at, window, kind="Force"):
    """Of three made-up 2D runs, whose columns are a function of the times and the spacing."""
    from sphlume._figures import table_of

    for h in SPACINGS:
        (run := folder / str(h)).mkdir(exist_ok=True)
        t = 4 * np.linspace(0, 1, round(3000 / h)) ** 1.5
        pd.DataFrame({"t": t} | columns_at(t, h)).to_csv(run / "probes.csv", index=False, na_rep="nan")
        setup = {"dims": 2, "spacing": h, "precision": "single", "probes": [{"name": "f", "kind": kind}]}
        (run / "setup.json").write_text(json.dumps(setup))
    return table_of([read(folder / str(h)) for h in SPACINGS], window)


def test_figures_are_taken_over_the_window_and_weighted_by_time(tmp_path):
    table = table_from(tmp_path, lambda t, h: {"f.x": t**2 + 0.1 * h}, (1, 3)).loc["f.x"]
    exact = {"mean": 13 / 3, "min": 1, "max": 9, "impulse": 26 / 3}
    assert table["extrapolated"].to_dict() == pytest.approx(exact, abs=1e-3)
    assert table["error"].to_list() == pytest.approx([0.125, 0.125, 0.125, 0.25], abs=1e-3)
    assert table["unit"].to_list() == ["N/m", "N/m", "N/m", "N s/m"]


def test_a_wave_is_not_taken_for_noise(tmp_path):
    table = table_from(tmp_path, lambda t, h: {"f.x": (1 - 0.01 * h) * np.sin(7 * t)}, (0, 4))
    assert table.loc["f.x", "max"]["verdict"] == "converges"
    assert 0.01 < table.loc["f.x", "max"]["error"] < 0.015


def test_the_bar_of_a_mean_holds_under_correlated_noise(tmp_path):
    random = np.random.default_rng(1)

    def columns(t, h):
        return {f"p{k}": 5 + lfilter([1], [1, -0.9], random.normal(size=len(t))) for k in range(100)}

    means = table_from(tmp_path, columns, (0.5, 4)).xs("mean", level="figure")
    error = (means["value"] - 5).abs()
    assert (error < means["error"]).mean() >= 0.8
    assert (error > means["error"]).mean() <= 0.05
    # Two standard deviations. Rows that were taken as independent would give under a quarter of that.
    assert 1.5 < means["scatter"].mean() / means["value"].std() < 3


def test_what_vanishes_by_symmetry_is_judged_by_its_probe(tmp_path):
    def columns(t, h):
        return {"f.x": 0 * t + 0.1 / h**3, "f.y": 0 * t + 1000 + h, "f.moment": 0 * t + 0.1 / h, "bad": t / 0}

    with np.errstate(all="ignore"):
        means = table_from(tmp_path, columns, (0, 4)).xs("mean", level="figure")
    assert means["verdict"].to_list() == ["flat", "converges", "flat", "not finite"]
    assert means["relative"].isna().to_list() == [True, False, True, True]


def test_a_large_component_does_not_excuse_a_smaller_one(tmp_path):
    table = table_from(tmp_path, lambda t, h: {"f.x": 0 * t + 30 + 1 / h, "f.y": 0 * t + 1000}, (0, 4))
    assert table.loc["f.x", "mean"]["verdict"] == "does not converge"


def planned(budget, growth, own=0.01, too_coarse=math.inf):
    """The finest spacing, and the time of the whole study, on a device where 0.01 m takes 100 s."""
    trials = []

    def seconds(spacing):
        return 100 * (0.01 / spacing) ** growth

    def try_spacing(spacing):
        if spacing > too_coarse:
            raise CaseError("no particle")
        trials.append(Trial(spacing, 5, seconds(spacing), 6))
        return trials[-1]

    finest = finest_within(budget, try_spacing(own), try_spacing, 1.5, 2)
    return finest, 6 * len(trials) + sum(5 + seconds(finest * ratio) for ratio in SPACINGS)


@pytest.mark.parametrize("growth", [2, 3, 4])
@pytest.mark.parametrize("own", [0.002, 0.01, 0.05])
@pytest.mark.parametrize("budget", [300, 3600, 36000])
def test_a_plan_keeps_to_its_budget_and_uses_it(budget, own, growth):
    assert budget / 4 < planned(budget, growth, own)[1] < budget


def test_a_budget_that_is_too_small_is_refused():
    with pytest.raises(CaseError, match=r"budget of 15 s.*0.01 m.*need some 201 s.*larger --budget"):
        planned(15, 3)
    with pytest.raises(CaseError, match=r"(?s)larger --budget.*A trial at a spacing of .* no particle"):
        planned(60, 3, too_coarse=0.012)


def test_the_warnings_of_a_summary_are_passed_on_once(tmp_path):
    from sphlume._study_runs import warnings_of

    (tmp_path / "run.log").touch()
    assert warnings_of(read(tmp_path), []) == []
    listed = {"kind": "compression", "message": "It is squeezed."}
    (tmp_path / "summary.json").write_text(json.dumps({"warnings": [listed]}))
    logged = ["Warning: It is squeezed.", "Lost.", "Lost."]
    assert warnings_of(read(tmp_path), logged) == [listed, {"kind": "log", "message": "Lost."}]


def quadrature(extra="", time='<Time end="1"/>', column='<Column name="=area" value="factor * area"/>'):
    """No flow, so it compiles quickly: the midpoint rule for x^2 on a unit square, 1/3 - spacing^2 / 12."""
    return f"""<Case dims="2" spacing="1 / 18">
      <Model preset="none" h="1.5 * spacing"/>
      <Fluid name="block" density="1"><Box min="0, 0" max="1, 1"/></Fluid>
      <Variables><Variable name="area"/><Variable name="factor" value="1"/></Variables>
      <Tools>
        <Tool name="pace" type="set" before="model.time_step">dt_limit = 1.0 / 64;</Tool>
        <Tool name="sum" type="each" run="probes">area += m * r.x^2;</Tool>
      </Tools>
      <Probes/>{column}{extra}{time}
    </Case>"""


def test_the_object_has_the_table_the_runs_and_the_files():
    import sphlume

    study = sphlume.converge(quadrature(), variables={"factor": 3}, window=(0.25, 0.75))
    assert study.spacings == pytest.approx([1 / 18, 1 / 12, 1 / 8])
    assert [run.summary["particles"] for run in study.runs] == [18**2, 12**2, 8**2]
    impulse = study.table.loc["=area", "impulse"]
    assert impulse["order"] == pytest.approx(2, abs=0.01)
    assert impulse["extrapolated"] == pytest.approx(0.5, abs=1e-5)
    assert impulse["error"] / 3 < 0.5 - impulse["value"] < impulse["error"]
    assert (study.folder / "converge.csv").read_text().splitlines()[1].startswith("'=area,mean,0.9992")
    assert "0.9992 ± 0.0019" in " ".join(str(study).split()) and study.page.is_file() and study.warnings == []
    own = study.measure(lambda run: {"twice": 2 * run.probes["=area"].iloc[-1]}).loc["twice"]
    assert (own["verdict"], own["extrapolated"]) == ("converges", pytest.approx(2, abs=1e-4))
    assert own["error"] / 3 < 2 - own["value"] < own["error"]


def test_a_body_and_its_line_are_studied_with_no_probe():
    import sphlume

    study = sphlume.converge("""<Case dims="2" spacing="0.02">
      <Body name="bob" mass="10"><Box min="0, 0" max="0.2, 0.2"/>
        <Spring name="cord" to="0.1, 1.1" stiffness="1000"/></Body>
      <Time end="0.5"/><Output every="0.005"/></Case>""")
    assert list(study.table.index.unique("probe")) == ["bob.x", "bob.y", "bob.angle", "cord.tension"]
    assert study.table.loc["bob.y", "min"]["value"] == pytest.approx(0.1 - 2 * 98.1 / 1000, abs=2e-3)
    assert study.table.loc["cord.tension", "max"]["value"] == pytest.approx(2 * 98.1, rel=0.01)
    assert "cord.tension" in study.page.read_text()


def test_a_body_in_3d_is_studied_by_its_angles_and_not_its_quaternion():
    import sphlume

    study = sphlume.converge("""<Case dims="3" spacing="0.04">
      <Body name="bob" mass="10"><Box min="0, 0, 0" max="0.3, 0.3, 0.3"/></Body><Time end="0.1"/>
      <Output every="0.004"/></Case>""")
    parts = ["x", "y", "z", "roll", "pitch", "yaw"]
    assert list(study.table.index.unique("probe")) == [f"bob.{part}" for part in parts]


def test_a_budget_chooses_the_spacings(monkeypatch):
    import sphlume

    def finest_within(budget, first, try_spacing, ratio, dims):
        assert (budget, first.spacing, ratio, dims) == (1e-3, pytest.approx(1 / 18), 2, 2)
        trial = try_spacing(1 / 16)
        assert 0 < trial.start < trial.spent and trial.run > 0
        return trial.spacing

    monkeypatch.setattr("sphlume.convergence.finest_within", finest_within)
    with pytest.warns(SphlumeWarning, match="of a budget of 0.001 s"):
        assert sphlume.converge(quadrature(), budget=1e-3, ratio=2).spacings == [1 / 16, 1 / 8, 1 / 4]


@pytest.mark.parametrize(
    ("limit", "error"),
    [
        ('<Require that="0.1 > spacing">No room.</Require>', CaseError),
        (
            '<Tools><Tool name="a" type="assert" condition="0.1 > spacing * t">No room.</Tool></Tools>',
            RunError,
        ),
    ],
)
def test_a_spacing_that_is_too_coarse_narrows_the_ratio_unless_that_was_given(limit, error):
    import sphlume

    with pytest.warns(SphlumeWarning, match=r"(?s)0.125 m.*No room.*ratio of 1.3"):
        study = sphlume.converge(quadrature(limit))
    assert study.spacings == pytest.approx([1 / 18, 1.3 / 18, 1.69 / 18])
    with pytest.raises(
        error, match=r"(?s)The coarse run, at a spacing of 0.125 m.*No room.*finer --spacings"
    ):
        sphlume.converge(quadrature(limit), ratio=1.5)


@pytest.mark.parametrize(
    ("case", "options", "words"),
    [
        (quadrature(column=""), [], "has no probes"),
        (quadrature(time='<Time steps="3"/>'), [], "Give --end"),
        (cloud_case("", dims=2), [], "has no spacing"),
        (quadrature(), ["--from", 0.5, "--to", 2], "within the run's 0 to 1 s"),
        (quadrature(), ["--from", 1], "must run forwards"),
        (quadrature(), ["--budget", "soon"], "90s, 20min or 1.5h"),
        (quadrature(), ["--budget", "0.01s"], "Give a larger --budget"),
        (quadrature(), ["--ratio", 1.1], "1.3 or more"),
        (quadrature(), ["--spacings", "0.1,0.2"], "give three"),
        (quadrature(), ["--spacings", "0.1,0.2,0.21"], "1.3 times the next"),
        (quadrature(), ["--spacings", "0.1,0.2,0.4", "--budget", "1h"], "Drop one"),
        (quadrature(), ["--set", "factr=2"], "factor"),
        (quadrature(), ["--device", "9:9"], "9:9"),
    ],
    ids=lambda value: value if isinstance(value, str) and "<" not in value else "",
)
def test_refusals_come_before_anything_is_written(sphlume, case, options, words):
    sphlume.write_cloud(dims=2)
    assert words in sphlume.command("converge", sphlume.path_of(case), *options, status=2)
    assert not (sphlume.folder / "case-converge").exists()


def test_particles_that_do_not_follow_the_spacing_are_refused(sphlume):
    sphlume.write("block.csv", "x,y\n0,0\n1,1\n")
    case = quadrature().replace('<Box min="0, 0" max="1, 1"/>', '<Particles file="block.csv"/>')
    assert "the same particles" in sphlume.command("converge", sphlume.path_of(case), status=2)


@pytest.mark.parametrize("name", ["converge.csv", "converge.html", "converge.json", "fine/run.log"])
def test_a_file_of_the_users_is_never_replaced(sphlume, name):
    sphlume.write(f"out/{name}", "{}")
    before = files_of(sphlume.folder / "out")
    for flag in ("--overwrite", "--resume"):
        said = sphlume.command("converge", sphlume.path_of(quadrature()), "-o", "out", flag, status=2)
        assert "no study wrote" in said
    assert files_of(sphlume.folder / "out") == before


def test_an_earlier_study_is_kept_or_read_again_or_replaced(sphlume):
    command = ["converge", sphlume.path_of(quadrature()), "-o", "."]
    sphlume.command(*command)
    own = [sphlume.write(name, "mine") for name in ("notes.txt", "fine/notes.txt")]
    assert "--overwrite" in sphlume.command(*command, status=2)
    assert "another case, --set" in sphlume.command(*command, "--resume", "--set", "factor=3", status=2)

    probes = sphlume.folder / "fine/probes.csv"
    written = probes.stat().st_mtime_ns
    said = sphlume.command(*command, "--resume", "--from", 0.9)
    assert "From 0.9 to 1 s" in said and "only 7 rows" in said and probes.stat().st_mtime_ns == written
    assert "From 0.9 to 1 s" in sphlume.command(*command, "--resume")

    said = sphlume.command(*command, "--overwrite", "--set", "factor=3")
    assert "From 0 to 1 s" in said and "0.9992" in said
    assert [path.read_text() for path in own] == ["mine", "mine"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_study_that_is_interrupted_resumes(sphlume, number):
    """A hook holds the medium run at half time, until the signal has been sent."""
    hook = (
        "import os, sys\ndef main(sim):\n    if sim['t'] == 0.5 and sim['N'] == 144 and os.getenv('HOLD'):\n"
    )
    sphlume.write("hold.py", hook + "        print('held')\n        sys.stdin.readline()\n")
    case = sphlume.path_of(quadrature('<Tools><Tool name="hold" type="python" path="hold.py"/></Tools>'))
    with subprocess.Popen(
        ["env", "HOLD=1", PROGRAM, "converge", case],
        cwd=sphlume.folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as child:
        try:
            assert "held\n" in iter(child.stdout.readline, "")
            child.send_signal(number)
            assert child.communicate("\n", timeout=60)[0] == "Interrupted. Add --resume to go on.\n"
        finally:
            child.kill()
    assert child.returncode == 128 + number
    out = sphlume.folder / "case-converge"
    assert read(out / "medium").summary["status"] == "interrupted" and not (out / "converge.csv").exists()
    sphlume.command("converge", case, "--resume")
    sphlume.command("converge", case, "-o", "unbroken")
    assert (out / "converge.csv").read_bytes() == (sphlume.folder / "unbroken/converge.csv").read_bytes()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_still_water_has_its_pressure_within_the_bar_and_a_page(sphlume):
    probes = '<Probes><Pressure name="&lt;b>&amp;&quot;" at="0.5, 0.1"/></Probes>'
    absorber = '<Absorber from="50, 0" to="51, 0"/>'
    case = sphlume.path_of(tank_case(probes + absorber, '<Time end="0.3"/>', water='max="1, 0.3"'))
    said = sphlume.command("converge", case, "--spacings", "0.025,0.05,0.0333", "--from", 0.1, "--no-frames")
    out = sphlume.folder / "case-converge"
    mean = pd.read_csv(out / "converge.csv").iloc[0]
    assert (mean["probe"], mean["figure"], mean["unit"]) == ('<b>&"', "mean", "Pa")
    assert abs(mean["value"] - 1000 * 9.81 * 0.2) < mean["error"] < 0.05 * mean["value"]
    assert "Warning, coarse: " in said and "absorb nothing" in said and read(out / "fine").sets == []

    page = Page(out / "converge.html")
    assert "b" not in page.tags and page.tags.count("svg") == 1
    assert {'<b>&"', '<b>&", coarse', mean["verdict"]} <= set(page.texts)
    assert any("absorb nothing" in text for text in page.texts)
