"""`reduction`, `copy`, `sort`, `unsort` and `kernel`, as a case uses them."""

import numpy as np
import pytest

from harness import assert_same_bits, bare_case, tank_case

WEIGHT = '<Field name="w" value="round(8 * sin(id * 2.1))"/>'
# Any sweep puts the particles into the order of their cells.
REORDER = '<Tool name="bin" type="neighbours"/>'


def arrays(**types):
    return "".join(f'<Variable name="{name}" type="{kind}*" length="N"/>' for name, kind in types.items())


def columns(*names):
    return "".join(f'<Column name="{name}" value="{name}"/>' for name in names)


def test_reductions_take_whole_fields_or_chosen_sets(sphlume):
    variables = WEIGHT + '<Variable name="sum"/><Variable name="peak"/><Variable name="low" type="vec"/>'
    tools = """<Tool name="a" type="reduction" in="w" out="sum" op="sum" on="block"/>
      <Tool name="b" type="reduction" in="w" out="peak" null="0">c = max(fabs(a), fabs(b));</Tool>
      <Tool name="c" type="reduction" in="r" out="low" op="min"/>"""
    floor = '<Wall name="floor"><Box min="0, -0.2" max="1.1, 0"/></Wall>'
    results = sphlume.run(bare_case(variables, tools, extra=floor + columns("sum", "peak", "low")))
    found = [column[-1] for column in results.probes.values()]
    assert found[1:] == pytest.approx([results.frame("block")["w"].sum(), 8, 0.05, -0.15], rel=1e-6)


@pytest.mark.parametrize("algorithm", ["radix", "merge", "bitonic", "network"])
def test_a_sort_is_stable_and_unsort_takes_it_back(sphlume, algorithm):
    shown = {"keys": "float", "back": "float", "perm": "uint", "inverse": "uint"}
    variables = WEIGHT + arrays(**shown)
    tools = f"""<Tool name="a" type="unsort" in="w" out="keys"/>
      <Tool name="b" type="sort" algorithm="{algorithm}" in="keys" perm="perm" inv_perm="inverse"/>
      <Tool name="c" type="unsort" in="keys" out="back" by="perm"/>"""
    for name, kind in shown.items():
        variables += f'<Field name="{name}_seen" type="{kind}"/>'
        tools += f'<Tool name="{name}" type="copy" in="{name}" out="{name}_seen"/>'
    found = sphlume.run(bare_case(variables, REORDER + tools, dims=3)).frame("block")
    perm = np.argsort(found["w"], kind="stable")
    assert np.array_equal(found["perm_seen"], perm)
    assert np.array_equal(found["inverse_seen"], np.argsort(perm))
    assert np.array_equal(found["keys_seen"], found["w"][perm])
    assert np.array_equal(found["back_seen"], found["w"])


def test_cell_binning_gives_the_same_flow_with_every_sort(sphlume):
    case = tank_case(time='<Time steps="100"/>')
    expected = sphlume.run(case)
    assert expected.summary["neighbour_rebuilds"] > 3
    for algorithm in ("merge", "bitonic", "network"):
        found = sphlume.run(case.replace("<Case", f'<Case binning="{algorithm}"'))
        assert_same_bits(found.frame("water"), expected.frame("water"))


def test_unsorting_by_what_is_no_permutation_fails(sphlume):
    tools = '<Tool name="undo" type="unsort" in="a" out="b" by="zeros"/>'
    sphlume.run(bare_case(arrays(a="float", b="float", zeros="uint"), tools), status=1)
    assert "'undo' (case.xml:5)" in sphlume.printed


def test_a_kernel_gets_its_arguments_by_name(sphlume):
    sphlume.write(
        "my kernels/push.cl",
        """__kernel void other() {}
        __kernel void push(float gain, __global vec* r, uint N, __global const float* w, __global float* out,
                           vec g, float model_support) {
          const size_t i = get_global_id(0);
          out[i] += gain * w[i] + N + model_support;
          r[i] += 0.001f * g;
        }""",
    )
    variables = WEIGHT + '<Field name="out"/><Variable name="gain" value="3"/>'
    tools = '<Tool name="a" type="kernel" path="my kernels/push.cl" entry="push"/>'
    results = sphlume.run(bare_case(variables, REORDER + tools, steps=2), "--set", "gain=5")
    start, end = results.frame("block", 0), results.frame("block")
    assert end["out"] == pytest.approx(2 * (5 * start["w"] + 77 + 0.3), rel=1e-6)
    assert end["r"] == pytest.approx(start["r"] + [0, -2 * 0.00981, 0], abs=1e-6)


def test_an_error_in_a_kernel_file_points_into_that_file(sphlume):
    sphlume.write("broken.cl", "__kernel void k() {\n\n  missing = 1;\n}")
    case = tank_case('<Tools><Tool name="a" type="kernel" path="broken.cl"/></Tools>')
    assert "broken.cl:3:" in sphlume.check(case, status=2)
