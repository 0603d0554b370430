"""`Table`: the columns of a file as functions in formulas."""

import numpy as np
import pytest

from harness import bare_case, tank_case, wendland

TABLE = '<Table name="wave" file="wave.csv"/>'


def write_sine(sphlume):
    x = np.linspace(-1, 3, 201)
    np.savetxt(sphlume.folder / "wave.csv", np.column_stack([x, np.sin(3 * x), x**2]), header="x sine square")


def test_a_column_has_its_values_at_the_start_on_the_device_and_between_pairs(sphlume, path):
    write_sine(sphlume)
    fields = """<Field name="first" value="wave.sine(5 * r.x - 2)"/><Field name="later"/><Field name="rate"/>
      <Field name="seen"/>"""
    tools = """<Tool name="a" type="each">
        later = wave.sine(5 * r.x - 2);
        rate = ddt(wave.sine(r.x + 2 * t));
      </Tool>
      <Tool name="b" type="pairs">seen += wave.square(length(r_ij)) * W_ij;</Tool>"""
    frame = sphlume.run(bare_case(TABLE + fields, tools), path).frame("block")
    r = frame["r"]
    expected = np.sin(3 * np.clip(5 * r[:, 0] - 2, -1, 3))
    assert frame["first"] == pytest.approx(expected, abs=2e-4)
    assert frame["later"] == pytest.approx(frame["first"], abs=1e-5)
    assert frame["rate"] == pytest.approx(6 * np.cos(3 * r[:, 0]), abs=1e-3)
    squares = ((r[:, None] - r) ** 2).sum(axis=2)
    assert frame["seen"] == pytest.approx((wendland(r, 0.15)[0] * squares).sum(axis=1), rel=1e-4)


def test_a_tank_under_a_table_of_accelerations_has_the_loads_of_the_formula(sphlume):
    t = np.linspace(0, 0.6, 61)
    rows = "".join(f"{1e3 * each:.0f};{0.3 * np.sin(8 * each):.5f}\n" for each in t)
    sphlume.write("brake.csv", "Braking, run 3\n\nt_ms;AX [g]\n" + rows.replace(".", ","))
    more = """<Variables><Table name="brake" file="brake.csv"/></Variables>
      <Probes every="0.02"><Force name="load" on="tank"/></Probes>"""
    case = tank_case(more, time='<Time end="0.6"/>')
    table, formula = (
        sphlume.run(case.replace("<Case", f'<Case gravity="{ax}, -9.81"')).probes["load.x"]
        for ax in ("brake.ax(t)", "0.3 * 9.80665 * sin(8 * t)")
    )
    assert np.abs(formula).max() > 100
    assert table == pytest.approx(formula, abs=0.02 * np.abs(formula).max())


def test_a_wall_follows_a_table_in_a_formula_and_a_changed_table_is_told(sphlume):
    write_sine(sphlume)
    case = f"""<Case dims="2" spacing="0.1"><Variables>{TABLE}</Variables>
      <Wall name="w"><Box min="0, 0" max="0.1, 0.1"/><Motion translate="wave.sine(t), 0"/></Wall>
      <Column name="a" value="wall1.shift_acceleration.x"/>
      <Tools><Tool name="pace" type="set" after="begin">dt_limit min= 0.05;</Tool></Tools>
      <Time end="1"/></Case>"""
    results = sphlume.run(case)
    assert results.probes["a"] == pytest.approx(-9 * np.sin(3 * results.probes["t"]), abs=0.01)
    with (sphlume.folder / "wave.csv").open("a") as file:
        file.write("4 0 16\n")
    assert "the table 'wave'" in sphlume.command(
        "run", "case.xml", "-o", results.folder, "--resume", "--end=1.2"
    )


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("t,water level\n0,1\n2,3\n", ""),
        ("\ufeffTime (min)\tWater Level (cm)\r\n1\t6100\r\n\r\n0\t100\r\n0\t100\r\n", ""),
        ("t, water_level\ns, mm\n0, 1000\n2, 3000\n", ""),
        ("Run 3 of 5\n,t,note,water_level,more\n,0,high,1,\n,2,,3,low\n", ""),
        ("0 high 100\n2 low 300\n", 'columns="t, -, water_level (cm)"'),
    ],
)
def test_every_form_of_a_table_gives_the_same_function(sphlume, text, columns):
    sphlume.write("tide.csv", text)
    variables = f"""<Variables><Table name="tide" file="tide.csv" {columns}/></Variables>
      <Require that="1e-12 > abs(tide.water_level(0.5) - 1.5)"/>"""
    sphlume.check(tank_case(variables))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,1\n2,3\n", "tide.csv:1: no line here is a header"),
        ("t,h\n0,1\n", "two different rows"),
        ("t,h\n0,1\n2,3\n1,2\n3,3\n", "tide.csv:4: the column 't' must only rise"),
        ("t,h\n0,1\n1,1\n1,2\n", "for a step"),
        ("t,h\n0,1\n1,high\n", "tide.csv:3: the column 'h' needs"),
        ("t,H,h h,h-h\n0,1,1,1\n1,1,1,1\n", "two columns would be called 'h_h'"),
        ("t,x,h\nn/a,0,1\n1,1,1\n2,2,2\n", "tide.csv:2: the column 't' needs"),
        ("t,x,h\n0,0,NaN\n1,1,1\n", "tide.csv:2: the column 'h' needs"),
        ("t,g\n0,1\n1,1\n", "unknown function 'tide.h'"),
    ],
)
def test_a_wrong_table_is_refused_once_with_its_cause(sphlume, text, words):
    sphlume.write("tide.csv", text)
    variables = '<Table name="tide" file="tide.csv"/><Variable name="level" value="tide.h(t)"/>'
    said = sphlume.check(tank_case(f"<Variables>{variables}</Variables>"), status=2)
    assert words in said
    assert said.count("unknown function") == words.count("unknown function")


def test_a_time_that_is_not_the_first_column_and_an_unknown_unit_get_warnings(sphlume):
    sphlume.write("tide.csv", "level,time,heat (°F)\n1,0,50\n2,5,60\n")
    said = sphlume.check(tank_case('<Variables><Table name="tide" file="tide.csv"/></Variables>'))
    assert said.count("functions of the first, 'level'") == said.count("'°F', which is not converted") == 1
