"""`if`, `while`, `assert`, `set`, `scan` and `report`, and the page that describes all tools."""

import numpy as np
import pytest

from harness import bare_case
from results import ROOT, read_table


def scalars(*names):
    return "".join(f'<Variable name="{name}"/>' for name in names)


def test_blocks_nest_and_a_report_has_a_row_for_each_run(sphlume):
    tools = """<Tool name="start" type="set">k = 0;</Tool>
      <Tool name="loop" type="while" condition="iter > k">
        <Tool name="count" type="set">k += 1;</Tool>
        <Tool name="odd" type="if" condition="k % 2 == 1"><Tool name="add" type="set">odds += k;</Tool></Tool>
      </Tool>
      <Tool name="log" type="report" file="my log.csv" values="k, odds" every="2">
        <Column name="=twice, it" value="vec(2 * k, 0)"/>
      </Tool>"""
    table = read_table(sphlume.run(bare_case(scalars("k", "odds"), tools, steps=5)).folder / "my log.csv")
    assert list(table) == ["t", "k", "odds", "'=twice, it.x", "'=twice, it.y"]
    assert table["k"].tolist() == [1, 3, 5]
    assert table["odds"].tolist() == [1, 6, 19]
    assert table["'=twice, it.x"].tolist() == [2, 6, 10]


def test_a_loop_of_sweeps_smooths_a_field_until_it_has_converged(sphlume, path):
    variables = '<Field name="T" value="r.x"/><Field name="sum"/><Field name="weight"/>'
    variables += '<Variable name="change" value="1"/><Variable name="rounds"/>'
    tools = """<Tool name="loop" type="while" condition="change > 0.002">
        <Tool name="mean" type="pairs" self="true">sum += T_j * W_ij; weight += W_ij;</Tool>
        <Tool name="take" type="each">change max= abs(sum / weight - T); T = sum / weight;</Tool>
        <Tool name="count" type="set">rounds += 1;</Tool>
      </Tool>"""
    results = sphlume.run(bare_case(variables, tools, extra='<Column value="rounds"/>'), path)
    r = results.frame("block")["r"]
    q = np.linalg.norm(r[:, None] - r, axis=2) / 0.15
    weights = np.maximum(1 - q / 2, 0) ** 4 * (2 * q + 1)
    field, change, rounds = r[:, 0], 1, 0
    while change > 0.002:
        field, before, rounds = weights @ field / weights.sum(axis=1), field, rounds + 1
        change = np.abs(field - before).max()
    assert results.probes["rounds"][-1] == rounds > 10
    assert results.frame("block")["T"] == pytest.approx(field, abs=1e-5)


def test_a_loop_that_never_ends_fails(sphlume):
    tools = """<Tool name="loop" type="while" condition="k >= 0" limit="7">
      <Tool name="a" type="set">k += 1;</Tool></Tool>"""
    sphlume.run(bare_case(scalars("k"), tools), status=1)
    assert "gone round 7 times" in sphlume.printed
    assert "k = 7" in sphlume.printed


def test_an_assertion_fails_on_the_step_on_which_it_stops_holding(sphlume):
    tools = '<Tool name="guard" type="assert" condition="3 > iter">Too late.</Tool>'
    assert sphlume.run(bare_case("", tools, steps=9), status=1).summary["steps"] == 3
    assert "'3 > iter', with iter = 3. Too late." in sphlume.printed


def test_set_fills_an_array_and_scan_sums_it(sphlume):
    variables = """<Variable name="a" type="vec*" length="N"/><Field name="seen" type="vec"/>
      <Field name="A" type="mat"/>"""
    tools = """<Tool name="fill" type="set" out="a" value="1, 2 * iter, -1"/>
      <Tool name="matrix" type="set" out="A" value="mat(3)"/>
      <Tool name="scan" type="scan" in="a" out="a" inclusive="false"/>
      <Tool name="show" type="copy" in="a" out="seen"/>"""
    found = sphlume.run(bare_case(variables, tools, dims=3)).frame("block")
    assert np.array_equal(found["seen"], np.outer(np.arange(385), [1, 2, -1]))
    assert (found["A"] == 3 * np.eye(3).ravel()).all()


@pytest.mark.parametrize(
    ("tool", "words"),
    [
        ('type="report" file="../up.csv" values="iter"/>', "no slash"),
        ('type="report" file="totals.csv" values="iter"/>', "the run itself writes"),
        ('type="report" file="a.csv" values="rho"/>', "a value for each particle"),
        ('type="if" condition="iter > 0"/>', "no tools to run"),
        ('type="assert" condition="iter"/>', "expected a condition"),
        ('type="sort" in="long" algorithm="network"/>', "Use 'radix'"),
        ('type="pair-histogram" max="1" bins="5"/>', "would go nowhere"),
        ('type="pair-histogram" max="1" bins="5" scale="log" file="a.csv"/>', "must be above 0"),
    ],
)
def test_a_wrong_tool_is_refused_at_its_line(sphlume, tool, words):
    case = bare_case('<Variable name="long" type="int*" length="65537"/>', f'<Tool name="a" {tool}')
    printed = sphlume.check(case, status=2)
    assert "case.xml:5:" in printed
    assert words in printed


def test_the_reference_page_is_that_of_the_declarations(sphlume):
    assert sphlume.command("tools") == (ROOT / "docs/tools.md").read_text()


def test_bench_checks_every_primitive(sphlume):
    rows = [line.split() for line in sphlume.command("bench", "--sizes", "3000").splitlines()[2:]]
    names = ["sum", "scan", "gather", "scatter", "radix", "merge", "bitonic", "network"]
    assert [(row[0], row[-1]) for row in rows] == [(name, "right") for name in names]
