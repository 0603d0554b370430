"""Walls that follow tables, as other programs and laboratories write them."""

import numpy as np
import pytest

from harness import tank_case

TIMES = np.linspace(0, 1.5, 31)


def block_case(motion, end=1):
    """A small block that follows a motion, with a frame every 0.05 s."""
    return f"""<Case dims="2" spacing="0.1"><Model preset="none"/>
      <Wall name="block"><Box min="1, 0" max="1.2, 0.2"/><Motion {motion}/></Wall>
      <Tools><Tool name="short" type="set" after="rates">dt_limit min= 0.01;</Tool></Tools>
      <Output every="0.05" fields="u, dudt"/><Time end="{end}"/></Case>"""


def course(results, field="r"):
    """The times of the frames, and the block's mean in each."""
    times = [entry["time"] for entry in results.series("block")]
    return np.array(times), np.array([results.frame("block", k)[field].mean(0) for k in range(len(times))])


def rows(pattern):
    """Of x = 0.1 t^2."""
    return "".join(pattern.format(t=t, ms=1000 * t, x=0.1 * t * t, mm=100 * t * t) + "\n" for t in TIMES)


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        (rows("  {t:.4E}   {x:.6E}"), "t, x"),
        ("31\n" + rows("{t}\t7\t{mm}\tok"), "t, -, x (mm)"),
        ("Zeit [ms];Weg [mm]\n" + rows("{ms};{mm}").replace(".", ","), "t, x"),
        ("Zeit [h];Weg\n" + rows("{ms};{mm}"), "t (ms), x (mm)"),
        ("# A piston\n#Time;X\n" + rows("{t};{x}"), None),
        ("% t x\n" + rows("{t} {x}"), None),
        ("t (s), x (mm)\ns, mm\n" + rows("{t}, {mm}"), None),
        ("# t, x\n# s, mm\n" + rows("{t}, {mm}"), None),
        ("# t, x\n# s, mm\n" + rows("{t}, {mm}"), "t, x"),
        ("# t, x\n# rig, run\n" + rows("{t}, {x}"), None),
        ("Time (s)  Paddle position (mm)\n" + rows("{t} {mm}"), "t, x"),
        ("# Time (s), Pos (mm)\n# rig 3, run 12\n" + rows("{t},{mm}"), "t, x"),
        ("t/s, x/mm\n" + rows("{t}, {mm}"), None),
        ("time_ms,x_mm\n" + rows("{ms},{mm}\n{ms},{mm}"), None),
        ("\ufeffRüttler\r\n\r\nT;X\r\ns;mm\r\n" + rows("{t};{mm};;\r"), None),
    ],
)
def test_a_table_is_read_however_it_was_written(sphlume, table, columns):
    sphlume.write("m.dat", table)
    results = sphlume.run(block_case('file="m.dat"' + (f' columns="{columns}"' if columns else "")))
    end = results.frame("block")
    assert end["r"].mean(0) == pytest.approx([1.2, 0.1, 0], abs=1e-5)
    assert (end["u"][0, 0], end["dudt"][0, 0]) == pytest.approx((0.2, 0.2), rel=1e-3)
    assert "warning" not in sphlume.printed.lower()


def test_a_unit_of_angle_names_its_column(sphlume):
    sphlume.write("m.dat", "#Time;Degrees\n" + "".join(f"{t};{90 * t}\n" for t in TIMES))
    end = sphlume.run(block_case('file="m.dat" about="0, 0"')).frame("block")
    assert end["r"].mean(0) == pytest.approx([-0.1, 1.1, 0], abs=1e-5)


def test_a_rounded_table_gives_smooth_rates(sphlume):
    lines = [f"{t:.3f};{1000 * np.sin(2 * t):.2f}".replace(".", ",") for t in np.arange(0, 2, 0.002)]
    sphlume.write("motion.csv", "Rig 3\n\nTime (s);X (mm)\n" + "\n".join(lines))
    end = sphlume.run(block_case('file="motion.csv"')).frame("block")
    assert end["r"][:, 0].mean() == pytest.approx(1.1 + np.sin(2), abs=1e-4)
    assert end["u"][:, 0] == pytest.approx(2 * np.cos(2), rel=0.002)
    # Differences of the rows would be off by some 2 m/s^2.
    assert end["dudt"][:, 0] == pytest.approx(-4 * np.sin(2), rel=0.02)


def test_a_gate_of_four_rows_rests_rises_and_rests(sphlume):
    sphlume.write("m.csv", "t,y\n0,0\n1,0\n1.2,0.3\n5,0.3\n")
    t, r = course(sphlume.run(block_case('file="m.csv"', 3)))
    lift = r[:, 1] - 0.1
    assert lift[t <= 1] == pytest.approx(0, abs=1e-6)
    assert lift[t > 1.21] == pytest.approx(0.3, abs=1e-6)
    assert np.diff(lift).min() > -1e-6


@pytest.mark.parametrize("rate", [100, 1000])
def test_noise_in_a_sway_does_not_reach_the_load(sphlume, rate):
    def load(motion):
        case = tank_case(
            '<Probes every="0.002"><Force name="F" on="tank"/></Probes>', '<Time end="2"/>', 'max="1, 0.2"'
        )
        probes = sphlume.run(case.replace("</Wall>", f"<Motion {motion}/></Wall>")).probes
        return np.interp(np.arange(0, 2, 0.002), probes["t"], probes["F.x"])

    t = np.arange(0, 3, 1 / rate)
    x = 0.02 * np.sin(5 * t) * np.tanh(2 * t) ** 2 + np.random.default_rng(rate).normal(0, 1e-4, len(t))
    np.savetxt(sphlume.folder / "m.csv", np.column_stack([t, x]), header="t x")
    noisy = load('file="m.csv"')
    noise = float(sphlume.printed.partition("'x' has a noise of ")[2].split()[0])
    assert noise == pytest.approx(1e-4, rel=0.2)
    exact = load('translate="0.02 * sin(5 * t) * tanh(2 * t)^2, 0"')
    assert np.std(noisy - exact) < 0.05 * np.std(exact)


def test_rows_that_go_back_in_time_are_dropped_only_if_they_say_nothing_new(sphlume):
    def frame_with(tail):
        sphlume.write("m.csv", "t,x\n0,0\n0.4,0.1\n0.8,0.1\n2,0\n" + tail)
        return sphlume.run(block_case('file="m.csv"')).frame("block")["r"]

    assert np.array_equal(frame_with("0,0\n0.5,0.1\n0.8,0.1"), frame_with(""))
    for tail in ("0.2,0.1", "0.5,0.2", "-1,0"):
        sphlume.write("m.csv", "t,x\n0,0\n0.4,0.1\n0.8,0.1\n2,0\n" + tail)
        assert "m.csv:6: the times must rise" in sphlume.check(block_case('file="m.csv"'), status=2)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("t,x\n0,0\n0.25,0.1\n0.5,0.2", "'x' ends at t = 0.5 s with a speed of 0.4 m/s"),
        ("t,x\n0.5,0\n1,0.1\n1.5,0.2", "'x' starts at t = 0.5 s with a speed of 0.2 m/s"),
        ("t,x,depth\n0,0,0\n2,1,1", "passing over the column 'depth'"),
        ("t,x\n0,0\n2,0", "every row is 0"),
    ],
)
def test_a_doubtful_table_gets_a_warning(sphlume, table, words):
    sphlume.write("m.csv", table)
    assert sphlume.check(block_case('file="m.csv"')).count(words) == 1


@pytest.mark.parametrize(
    ("motion", "table", "cause"),
    [
        ('file="m.csv"', b"t,x\n0,0\n2,1\n1,2", "m.csv:4: the times must rise, but 2 is followed by 1"),
        ('file="m.csv"', b"t,x\n0,0\n1,1\n1,2", "m.csv:4: this row and the one before give two places"),
        ('file="m.csv"', b"t,x (ft)\n0,0\n1,1", "cannot be in 'ft'"),
        ('file="m.csv"', b"t,z\n0,0\n1,1", "this motion is along z"),
        ('file="m.csv"', b"t,x\n3600,0\n3601,1", "go from 3600 to 3601 s, and the run from 0 to 1 s"),
        ('file="m.csv"', b"t,x\n-2,0\n-1,1", "would never move"),
        ('file="m.csv"', b"0 0\n1 1", '<Motion columns="t, x (mm)"'),
        ('file="m.csv"', "t,x\n0,0\n1,1".encode("utf-16"), "m.csv:1: this file is not UTF-8"),
        ('file="m.csv"', "t,roll (°)\n0,0\n1,1".encode("cp1252"), "m.csv:1: this file is not UTF-8"),
        ('file="m.csv" columns="t, x, y"', b"0 0\n1 1", "no line here starts with 3 numbers"),
        ('file="m.csv" columns="t, drift"', b"0 0\n1 1", "in 'columns': a motion has no column 'drift'"),
        ('file="m.csv" rotate="t"', b"t,x\n0,0\n1,1", "either formulas of t"),
        ('rotate="t" columns="t, x"', b"", "'columns' names those of a table"),
        ('translate="sqrt(t), 0"', b"", "at t = 0 this motion has no finite"),
    ],
)
def test_a_wrong_motion_is_refused(sphlume, motion, table, cause):
    (sphlume.folder / "m.csv").write_bytes(table)
    assert cause in sphlume.check(block_case(motion), status=2)


def test_a_run_goes_on_with_a_table_that_has_changed_only_ahead_of_it(sphlume):
    def resume(table, status):
        sphlume.write("m.csv", table)
        return sphlume.command("run", "case.xml", "-o", results.folder, "--resume", status=status)

    sphlume.write("m.csv", "t,x\n0,0\n0.2,0.1\n0.4,0.2\n0.6,0.2\n2,0.2")
    results = sphlume.run(block_case('file="m.csv"', 2), "--end", "0.5")
    assert "are not those that the run has followed" in resume(
        "t,x\n0,0\n0.2,0.15\n0.4,0.2\n0.6,0.2\n2,0.2", 2
    )
    assert "the wall would jump" in resume("t,x\n0,0\n0.2,0.1\n0.4,0.2\n0.6,0.6\n2,0.6", 2)
    resume("t;x (mm)\n0;0\n0.2;100\n0.4;200\n0.6;200\n1;200\n1.5;700\n2;700", 0)
    assert course(results)[1][-1, 0] == pytest.approx(1.8, abs=1e-5)


def test_a_formula_that_jumps_or_starts_away_is_pointed_out(sphlume):
    assert "t = 0.2 s this wall jumps by 0.1 m" in sphlume.check(
        block_case('translate="t > 0.2 ? 0.1 : 0, 0"')
    )
    assert "'block' 0.5 m from where it is written" in sphlume.check(
        block_case('translate="0.5 * cos(t), 0"')
    )
    assert "case.xml" not in sphlume.check(block_case('translate="50 * t, 0" rotate="300 * t" about="1, 0"'))
