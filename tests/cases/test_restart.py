"""A run that is stopped and resumed equals the unbroken one, byte for byte."""

import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

from harness import assert_same_bits, bare_case, files_of, seal_of, tank_case
from results import PROGRAM, Results, read_table
from stop_and_resume import differences, require_whole_files, run_with_stops

HOOK = """
from dataclasses import dataclass
import numpy as np

@dataclass
class Memory:
    chance: np.random.Generator
    sum: float = 0

def main(sim):
    memory = sim.on("water").state.setdefault("memory", Memory(np.random.default_rng(5)))
    memory.sum += memory.chance.normal() + sim["hottest"]
    sim["push"] = np.sin(memory.sum)
"""

# A wall that moves, a field with a rate, a hook with a memory, tools with state and files, and
# fluid that is lost.
EVERYTHING = """<Case dims="2" spacing="0.02">
  <Variables>
    <Field name="T" value="r.x" rate="dTdt"/>
    <Variable name="push"/>
    <Variable name="hottest"/>
    <Variable name="pairs" type="ulong*" length="3"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.4, 0.3"/></Fluid>
  <Wall name="tank">
    <Tank min="0, 0" max="1, 0.6"/>
    <Motion rotate="0.05 * sin(6 * t)" about="0.5, 0"/>
  </Wall>
  <Domain min="-1, -1" max="0.6, 1" max_loss="1"/>
  <Tools>
    <Tool name="conduct" type="pairs" after="rates">dTdt += 0.001 * m_j / rho_j * T_ij * F_ij;</Tool>
    <Tool name="push" type="each" after="rates">dudt.x += push;</Tool>
    <Tool name="warm" type="each" once="true">T += 1;</Tool>
    <Tool name="measure" type="each" every="7">hottest max= T;</Tool>
    <Tool name="a/b" type="python" path="hook.py" every="3"/>
    <Tool name="log" type="report" every="5" file="log.csv" values="push, hottest"/>
    <Tool name="histogram" type="pair-histogram" on="water" max="0.1" bins="3" counts="pairs"
          accumulate="true" every="20" file="pairs.csv"/>
  </Tools>
  <Probes every="0.003"><Pressure name="p" at="0.1, 0" with="tank"/><Force name="load" on="tank"/></Probes>
  <Time end="0.4"/>
  <Output every="0.03"/>
</Case>"""


def resume(sphlume, results, *arguments, case=None, status=0):
    path = sphlume.path_of(case) if case else "case.xml"
    return sphlume.command("run", path, "-o", results.folder, "--resume", *arguments, status=status)


@pytest.fixture
def everything(sphlume):
    sphlume.write("hook.py", HOOK)
    return sphlume.write("case.xml", EVERYTHING)


def test_skins_that_differ_from_patch_to_patch_resume_and_miss_no_neighbour(sphlume):
    """A drop strikes a pool, in a case that is large enough to have patches."""
    case = """<Case dims="2" spacing="0.01">
      <Fluid name="water" density="1000" velocity="0, r.y > 0.6 ? -3 : 0">
        <Box min="0, 0" max="1.6, 0.6"/><Box min="0.7, 0.61" max="0.8, 0.7"/>
      </Fluid>
      <Wall name="tank"><Tank min="0, 0" max="1.6, 0.8"/></Wall>
      <Time steps="60"/>
    </Case>"""
    whole, first = sphlume.run(case), sphlume.run(case, "--steps=33")
    with h5py.File(first.folder / "checkpoint.h5") as file:
        shares = file["particles/lists/patches"][:]
    assert np.median(shares) < shares.max() / 4
    resume(sphlume, first)
    assert_same_bits(whole.frame("water"), first.frame("water"))
    one_skin = sphlume.run(case.replace("<Time", '<Model skin="0.03"/><Time'))
    assert whole.frame("water")["u"] == pytest.approx(one_skin.frame("water")["u"], abs=1e-4)


def test_a_run_in_pieces_equals_the_whole(sphlume, everything, path):
    whole = sphlume.run(everything, path)
    assert whole.summary["lost_particles"] > 10
    pieces = sphlume.run(everything, path, "--steps", "0")
    for end in (
        ["--steps", "1"],
        ["--steps", "57"],
        ["--end", "0.1234"],
        ["--end", "0.3"],
        ["--steps", "333"],
    ):
        resume(sphlume, pieces, path, *end)
    assert "Resuming from step 333" in resume(sphlume, pieces, path)
    assert differences(whole.folder, pieces.folder) == []
    for key in ("status", "steps", "t", "lost_particles", "neighbour_rebuilds"):
        assert pieces.summary[key] == whole.summary[key]


def test_a_run_that_is_killed_and_interrupted_equals_the_whole(sphlume, everything):
    whole = sphlume.run(everything, "--end", "4")
    folder = sphlume.folder / "broken"
    command = [PROGRAM, "run", everything, "-o", folder, "--end", "4", "--checkpoint-every", "0.02"]
    assert run_with_stops(command, folder, end=3, stops=8, seed=1) >= 4
    assert differences(whole.folder, folder) == []


def test_a_run_that_is_killed_before_it_has_saved_any_state_starts_again(sphlume):
    whole = sphlume.run(tank_case('<Output every="0.01"/>', '<Time end="0.05"/>'))
    broken = Results(sphlume.folder / "broken")
    with subprocess.Popen(
        [PROGRAM, "run", "case.xml", "-o", "broken", "--end", "1e4"], cwd=sphlume.folder
    ) as run:
        while run.poll() is None and not (broken.folder / "frames/water_00009.hdf").exists():
            time.sleep(0.02)
        try:
            assert "still writing" in resume(sphlume, broken, status=2)
        finally:
            run.send_signal(signal.SIGKILL)
    assert "Resuming from step 0" in resume(sphlume, broken)
    assert differences(whole.folder, broken.folder) == []


def test_a_finished_run_is_extended_from_before_its_last_step(sphlume):
    case = tank_case('<Output every="0.1"/><Probes every="0.03"/>', '<Time end="0.25"/>')
    results = sphlume.run(case)
    assert [entry["time"] for entry in results.series("water")] == pytest.approx(
        [0, 0.1, 0.2, 0.25], abs=2e-3
    )
    with h5py.File(results.folder / "checkpoint.h5") as file:
        assert file["clock/steps"][0] == results.summary["steps"] - 1
    resume(sphlume, results, "--end", "0.4")
    assert differences(sphlume.run(case, "--end", "0.4").folder, results.folder) == []


@pytest.mark.parametrize("end", [[], ["--end", "0.01"], ["--steps", "3"]])
def test_resuming_a_run_that_is_at_its_end_changes_nothing(sphlume, end):
    results = sphlume.run(tank_case(time='<Time end="0.02"/>'))
    before = files_of(results.folder)
    assert "already" in resume(sphlume, results, *end)
    assert files_of(results.folder) == before


def test_a_run_that_a_hook_has_stopped_is_at_its_end(sphlume):
    sphlume.write("hook.py", 'def main(sim):\n    if sim["iter"] == 3: sim.stop()')
    results = sphlume.run(
        tank_case('<Tools><Tool name="a" type="python" path="hook.py"/></Tools>'), "--steps", "9"
    )
    assert "already" in resume(sphlume, results, "--steps", "9")
    resume(sphlume, results, "--steps", "12")
    assert results.summary["steps"] == 12


def test_a_run_goes_on_with_other_kernels_in_another_domain_and_with_more_output(sphlume):
    time_element = '<Time end="0.15"/>'
    whole = sphlume.run(tank_case('<Output fields="u, model.normal"/>', time_element))
    results = sphlume.run(tank_case(time=time_element), "--loops", "cpu", "--end", "0.1")
    extra = '<Domain min="-9, -1" max="3, 2"/><Output fields="u, model.normal"/>'
    extra += '<Probes><Force name="load" on="tank"/></Probes>'
    assert "+ <Domain" in resume(sphlume, results, "--loops", "gpu", case=tank_case(extra, time_element))
    assert results.frame("water")["r"] == pytest.approx(whole.frame("water")["r"], abs=1e-5)
    assert results.frame("water")["u"] == pytest.approx(whole.frame("water")["u"], abs=2e-3)
    assert_same_bits(*({"n": run.frame("tank")["model.normal"]} for run in (results, whole)))
    assert 0.09 < results.probes["t"][0] < 0.11


def test_a_field_that_only_the_resumed_run_reads_has_its_first_values(sphlume):
    def case(tools):
        return f"""<Case dims="2" spacing="0.1" gravity="0, 0"><Model preset="own.xml"/>
          <Fluid name="block" density="1"><Box min="0, 0" max="1, 0.6"/></Fluid>
          <Tools><Tool name="turn" type="each">r.x = 1 - r.x;</Tool>{tools}</Tools><Time steps="2"/></Case>"""

    field = '<Variables><Field name="mark" value="id^2"/></Variables>'
    sphlume.write("own.xml", f'<Preset><Include file="none.xml"/>{field}</Preset>')
    results = sphlume.run(case(""), "--steps", "1")
    resume(sphlume, results, case=case('<Tool name="show" type="each">p = model.mark;</Tool>'))
    assert results.frame("block")["p"].tolist() == [k**2 for k in range(60)]


def test_an_extension_keeps_the_sound_speed_that_the_run_began_with(sphlume):
    case = """<Case dims="2" spacing="0.1" gravity="1, 0"><Periodic axis="x" min="0" max="1"/>
      <Periodic axis="y" min="0" max="1"/><Fluid name="a" density="1"><Box min="0, 0" max="1, 1"/></Fluid>
      <Column name="c0" value="model.c0"/><Time end="0.2"/></Case>"""
    results = sphlume.run(case)
    resume(sphlume, results, "--end", "0.3")
    assert results.probes["t"][-1] == 0.3
    assert set(results.probes["c0"]) == {2}


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (tank_case('<Variables><Field name="T"/></Variables>'), "field T: was absent; is now float"),
        (tank_case(water='max="0.5, 0.3"'), "with 300 particles round (0.2, 0.15); is now"),
        (tank_case(water='max="0.4, 0.3" translate="0.1, 0"'), "300 particles round (0.3, 0.15)"),
        (tank_case().replace('"1000"', '"1025"'), "density of water: was 1000; is now 1025"),
        (tank_case().replace('"tank"', '"box"'), "set box: was absent"),
        (
            tank_case().replace('dims="2"', 'dims="2" precision="double"'),
            "precision: was single; is now double",
        ),
        (tank_case('<Output format="csv"/>'), "frames are hdf"),
    ],
)
def test_a_case_that_no_longer_matches_is_refused_with_the_difference(sphlume, case, words):
    results = sphlume.run(tank_case())
    before = files_of(results.folder)
    assert words in resume(sphlume, results, "--steps", "5", case=case, status=2)
    assert files_of(results.folder) == before


def test_a_table_with_other_columns_is_refused_until_it_is_moved_away(sphlume):
    results = sphlume.run(tank_case('<Probes><Level name="a" at="0.1"/></Probes>'))
    other = tank_case('<Probes><Level name="b" at="0.1"/></Probes>', '<Time steps="5"/>')
    assert "probes.csv:1:" in resume(sphlume, results, case=other, status=2)
    (results.folder / "probes.csv").rename(results.folder / "a.csv")
    resume(sphlume, results)
    assert len(results.probes["b"]) == 3
    assert len(results.totals["t"]) == 6


def test_a_table_that_has_lost_rows_is_pointed_out(sphlume):
    results = sphlume.run(tank_case('<Probes every="0.002"/>', '<Time end="0.02"/>'))
    table = results.folder / "totals.csv"
    table.write_text("".join(table.read_text().splitlines(keepends=True)[:2]))
    assert "totals.csv is shorter" in resume(sphlume, results, "--end", "0.03")


@pytest.mark.parametrize("harm", ["cut", "unseal", "later", "remove"])
def test_a_checkpoint_that_cannot_be_used_is_refused_and_nothing_is_touched(sphlume, harm):
    results = sphlume.run(tank_case())
    path = results.folder / "checkpoint.h5"
    with h5py.File(path, "r+") as file:
        file.attrs["sphlume_checkpoint_version"] += 1000 * (harm == "later")
    body = path.read_bytes()[512:]
    seal = seal_of(body)
    path.write_bytes({"cut": seal + body[: len(body) // 2], "unseal": body}.get(harm, seal + body))
    if harm == "remove":
        path.unlink()
    before = files_of(results.folder)
    words = {"later": "later Sphlume", "remove": "no checkpoint.h5"}.get(harm, "damaged")
    assert words in resume(sphlume, results, "--steps", "5", status=2)
    assert files_of(results.folder) == before


def test_damage_anywhere_in_a_checkpoint_is_found(sphlume):
    results = sphlume.run(tank_case())
    path = results.folder / "checkpoint.h5"
    good = path.read_bytes()
    with h5py.File(path) as file:
        time_at = good.index(file["clock/t"][:].tobytes())
    random = np.random.default_rng(3)
    flips = [(place, bytes([good[place] ^ 16])) for place in [0, 30, 400, time_at, len(good) - 1]]
    blanks = [(place, bytes(4096)) for place in [0, *random.integers(len(good) - 4096, size=15)]]
    for place, new in flips + blanks:
        bad = good[:place] + new + good[place + len(new) :]
        path.write_bytes(bad)
        assert bad == good or "damaged" in resume(sphlume, results, "--steps", "5", status=2)


def test_a_file_that_the_particles_were_made_from_may_be_moved_and_not_changed(sphlume):
    corners = "v 0 0 0\nv 0.3 0 0\nv 0 0.3 0\nv 0 0 {}\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
    case = """<Case dims="3" spacing="0.05"><Model preset="none"/>
      <Wall name="rock"><Mesh file="{}"/></Wall><Time steps="1"/></Case>"""
    sphlume.write("rock.obj", corners.format(0.3))
    results = sphlume.run(case.format("rock.obj"))
    sphlume.write("rock.obj", corners.format(0.3000001))
    assert "mesh 1 of rock, 'rock.obj': was" in resume(sphlume, results, "--steps", "2", status=2)
    sphlume.write("moved/stone.obj", corners.format(0.3))
    resume(sphlume, results, "--steps", "2", case=case.format("moved/stone.obj"))


def test_a_formula_that_would_make_a_wall_jump_is_refused(sphlume):
    def case(shift):
        return tank_case(time='<Time end="0.2"/>').replace(
            "</Wall>", f'<Motion translate="{shift}, 0"/></Wall>'
        )

    results = sphlume.run(case("t^2"), "--end", "0.1")
    assert "the wall would jump by 0.0" in resume(sphlume, results, case=case("2 * t^2"), status=2)
    resume(sphlume, results, case=case("min(t, 0.15)^2"))


def test_a_failed_run_keeps_its_last_good_checkpoint_and_goes_on_once_it_is_mended(sphlume):
    def case(step):
        statement = f"u.x += iter == {step} and id == 41 ? 0 / (t - t) : 0;"
        return tank_case(f'<Tools><Tool name="a" type="each">{statement}</Tool></Tools>', '<Time steps="9"/>')

    whole = sphlume.run(case(99))
    results = sphlume.run(case(5), "--checkpoint-every", "0", status=1)
    assert "Resuming from step 4" in resume(sphlume, results, case=case(99))
    assert differences(whole.folder, results.folder) == []


@pytest.mark.parametrize(
    ("extra", "steps", "limit", "name"),
    [
        ('<Output format="hdf"/>', 2, 40_000, "frames/tank_00000.hdf"),
        ('<Output format="vtu"/>', 2, 30_000, "frames/tank_00000.vtu"),
        ('<Output format="csv"/>', 2, 25_000, "frames/"),
        ("", 2, 80_000, "checkpoint.h5"),
        ('<Probes every="1e-9"/>', 900, 80_000, "totals.csv"),
    ],
)
def test_a_full_disk_fails_the_run_and_leaves_only_whole_files(sphlume, extra, steps, limit, name):
    whole = sphlume.run(tank_case(extra), "--steps", steps)
    broken = Results(sphlume.folder / "broken")
    # The limit is set once the kernels are compiled, whose files it would hit too.
    sphlume.write(
        "hook.py",
        f"import resource\ndef main(sim): resource.setrlimit({resource.RLIMIT_FSIZE}, ({limit},) * 2)",
    )
    limited = tank_case(extra + '<Tools><Tool name="a" type="python" path="hook.py" run="setup"/></Tools>')
    printed = sphlume.command(
        "run", sphlume.path_of(limited), "-o", broken.folder, "--steps", steps, status=1
    )
    assert f"cannot write '{broken.folder}/{name}" in printed
    assert printed.splitlines()[2].endswith("File too large.")
    assert broken.summary["status"] == "failed"
    require_whole_files(broken.folder)
    assert not list(broken.folder.rglob("*.part"))
    resume(sphlume, broken, "--steps", steps, case=tank_case(extra))
    assert differences(whole.folder, broken.folder) == []


def test_a_state_that_cannot_be_saved_fails_the_run_at_once(sphlume):
    sphlume.write("hook.py", 'def main(sim):\n    sim.state["f"] = open(__file__)')
    sphlume.run(bare_case("", '<Tool name="a" type="python" path="hook.py"/>', steps=9), status=1)
    assert "at step 0" in sphlume.printed
    assert "sim.state holds something" in sphlume.printed


@pytest.mark.parametrize("stored", sorted((Path(__file__).parent / "stored").glob("checkpoint_*")), ids=str)
def test_a_checkpoint_of_every_format_version_resumes(sphlume, stored):
    whole = sphlume.run(stored / "case.xml")
    results = Results(Path(shutil.copytree(stored / "out", sphlume.folder / "stored")))
    assert "Resuming from step 30" in resume(sphlume, results, case=stored / "case.xml")
    steps = results.summary["steps"]
    assert results.probes["calls"][-1] == steps
    assert read_table(results.folder / "pairs.csv")["count"].sum() == steps * 36 * 35 / 2
    assert results.probes["t"] == pytest.approx([0, 0.05, 0.1, 0.15, 0.2], abs=5e-3)
    water = results.frame("water")
    assert water["age"] == pytest.approx(results.frame("water", 0)["r"][:, 0] + 0.2, abs=1e-5)
    # The stored steps were taken by their release's model, so single particles differ more than the flow.
    assert np.linalg.norm(water["r"] - whole.frame("water")["r"], axis=1).mean() < 0.002


def test_the_models_fields_in_format_1_are_found_under_their_earlier_names(sphlume):
    stored = Path(shutil.copytree(Path(__file__).parent / "stored/checkpoint_1", sphlume.folder / "stored"))
    with h5py.File(stored / "out/checkpoint.h5") as file:
        fluid = slice(*file["particles/starts"][:2])
        names = ("fresh", "squeezed", "rough")
        kept = [np.sum(file[f"particles/fields/model.{name}"][fluid] ** 2) for name in names]
    sums = """<Variables><Variable name="a"/><Variable name="b"/><Variable name="c"/></Variables><Tools>
      <Tool name="sums" type="each" after="begin">
        a += model.rho_recent^2; b += model.convergence^2; c += dot(model.u_fine, model.u_fine);</Tool>
      <Tool name="log" type="report" file="sums.csv" values="a, b, c"/></Tools></Case>"""
    case = stored / "case.xml"
    case.write_text(case.read_text().replace("</Case>", sums))
    resume(sphlume, Results(stored / "out"), case=case)
    found = read_table(stored / "out/sums.csv")
    assert min(kept) > 0
    assert [found[name][0] for name in "abc"] == pytest.approx(kept, rel=1e-4)


def test_the_openings_of_format_1_go_on_as_columns(sphlume):
    stored = Path(shutil.copytree(Path(__file__).parent / "stored/openings_1", sphlume.folder / "stored"))
    results = Results(stored / "out")
    assert "Resuming from step 200" in resume(sphlume, results, case=stored / "case.xml")
    totals, probes = results.totals, results.probes
    assert totals["mass"] == pytest.approx(20, rel=0.04)
    for name in ("in", "out"):
        assert totals[f"{name}.mass"] == pytest.approx(10 * totals["t"], abs=1)
        assert len(results.frame(name)["id"]) == 50
    # Poiseuille's 120 Pa/m, over the outlet's 50 Pa.
    assert probes["p"][probes["t"] > 2].mean() == pytest.approx(62, abs=1.5)


def test_a_body_and_a_turning_wall_of_format_1_go_on(sphlume):
    stored = Path(shutil.copytree(Path(__file__).parent / "stored/bodies_1", sphlume.folder / "stored"))
    whole, results = sphlume.run(stored / "case.xml"), Results(stored / "out")
    assert "Resuming from step 80" in resume(sphlume, results, case=stored / "case.xml")
    # The stored steps were taken by their release's model. The box moves by 0.03 m on each axis.
    for name in ("box.x", "box.y"):
        assert results.bodies[name][-1] == pytest.approx(whole.bodies[name][-1], abs=0.005)
    arms = results.frame("vane")["r"][:, :2] - [0.1, 0.375]
    back = arms @ [[np.cos(0.8), -np.sin(0.8)], [np.sin(0.8), np.cos(0.8)]]
    assert np.ptp(back, axis=0) == pytest.approx([0.075, 0.025], abs=1e-5)


def test_a_wall_of_format_1_that_is_far_from_the_origin_still_counts_from_there(sphlume):
    stored = Path(shutil.copytree(Path(__file__).parent / "stored/far_wall_1", sphlume.folder / "stored"))
    results = Results(stored / "out")
    assert "Resuming from step 20" in resume(sphlume, results, "--steps=30", case=stored / "case.xml")
    assert "Resuming from step 30" in resume(sphlume, results, case=stored / "case.xml")
    assert results.frame("tank")["r"][:, 0].mean() == pytest.approx(3000.07, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "fields", "probe"),
    [("refined_2", ["dye", "temperature", "m"], "tip.x"), ("soil_2", ["rho"], "crest.x")],
)
def test_all_features_of_format_2_go_on_as_an_unbroken_run_does(sphlume, name, fields, probe):
    """Its release ran it to 0.2 s, and a later model may take those steps a little differently."""
    stored = Path(shutil.copytree(Path(__file__).parent / "stored" / name, sphlume.folder / "stored"))
    whole, results = sphlume.run(stored / "case.xml"), Results(stored / "out")
    step = results.summary["steps"] - 1
    assert f"Resuming from step {step}," in resume(sphlume, results, case=stored / "case.xml")
    assert results.probes[probe][-1] == pytest.approx(whole.probes[probe][-1], rel=0.1)
    for column in ("mass", "kinetic", "com.x", "com.y"):
        assert results.totals[column][-1] == pytest.approx(whole.totals[column][-1], rel=0.05), column
    for field in fields:
        spreads = [each.frame("water")[field].std() for each in (results, whole)]
        assert spreads[0] == pytest.approx(spreads[1], rel=0.2), field
