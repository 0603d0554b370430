"""Each of AQUAgpusph's types of tool."""

import json

import numpy as np
import pytest

from aquagpusph_harness import assign, case, declare, report, tool

WIDE = '<Settings><Device platform="0" device="0" addr_bits="64"/></Settings>'


def write_points(aqua, count, dims=2):
    r = np.zeros((count, 2 if dims == 2 else 4), np.float32)
    r[:, :dims] = np.random.default_rng(3).normal(size=(count, dims))
    np.savetxt(aqua.folder / "in.dat", r)
    return r


def test_blocks_nest_and_once_means_the_first_time_that_a_tool_is_reached(aqua):
    tools = assign("k", "0") + tool("while", 'condition="3 - k"') + assign("k", "k + 1")
    tools += tool("if", 'condition="iter * 256"') + assign("rounds", "rounds + 1")
    tools += assign("first", "first + 10 * iter + k", 'once="TRUE"') + tool("endif") + tool("end")
    tools += tool("if", 'condition="0.5"') + assign("rounds", "-99") + tool("end")
    tools += tool("if", 'condition="1" once="true"') + assign("rounds", "rounds + 100") + tool("end")
    aqua.run(case(declare(k="int", rounds="int", first="int"), tools, report("rounds first"), steps=3))
    assert aqua.rows() == [["100", "0"], ["103", "11"], ["106", "11"]]


def test_a_failed_assertion_stops_there_and_keeps_the_last_good_state(aqua):
    tools = tool("assert", 'condition="iter &lt; 2"', name="&lt;b>") + assign("h", "h + 1")
    more = report("h") + '<Timing><Option name="Output" type="IPF" value="1"/></Timing>'
    assert "'iter < 2', with iter = 2" in aqua.run(case("", tools, more, steps=9), status=1)
    assert aqua.rows() == [["1.1"], ["2.1"]]
    assert len(list(aqua.folder.glob("out.*"))) == 3
    assert "out.00001.dat" in (aqua.folder / "AQUAgpusph.save.0.xml").read_text()
    before, text = (aqua.folder / "log.proc0.00000.html").read_text().split("<plaintext>")
    assert "<b>" not in before
    assert 'The expression "iter < 2" on tool "<b>" is false' in text
    assert 'Skipping "tick"' in text


def test_set_takes_an_expression_or_else_opencl(aqua):
    write_points(aqua, 3, dims=3)
    values = {"a": "iter + N", "b": "0.5f", "c": "VEC_ONE", "d": "2", "e": "MAT_EYE", "f": "1, 2, h"}
    tools = "".join(tool("set", f'in="{name}" value="{value}"') for name, value in values.items())
    variables = declare(a="int*", b="float*", c="vec*", d="vec*", e="matrix*", f="vec3*", g="vec*")
    tools += tool("copy", 'in="c" out="g"')
    aqua.run(case(variables, tools, steps=2, save="a,b,g,d,e,f"), dims=3)
    assert aqua.saved().tolist() == [[4, 0.5, 1, 1, 1, 0, 2, 2, 2, 2, *np.eye(4).flat, 1, 2, 0.1]] * 3


@pytest.mark.parametrize("loops", ["cpu", "gpu"])
def test_a_reduction_runs_the_cases_statement(aqua, loops):
    r = write_points(aqua, 999, dims=3)
    tools = tool("reduction", 'in="r" out="most" null="VEC_ALL_NEG_INFINITY"', "c = max(a, b)")
    tools += tool("reduction", 'in="id" out="sum" null="0"', "const T both = a + b; c = both;")
    aqua.run(case(declare(most="vec", sum="size_t"), tools, report("most sum")), "--loops", loops, dims=3)
    ((most, total),) = aqua.rows()
    assert np.array(most.strip("()").split(","), float) == pytest.approx(r.max(axis=0), rel=1e-5)
    assert int(total) == 999 * 998 / 2


@pytest.mark.parametrize(("kind", "more"), [("float*", ""), ("long*", WIDE)])
def test_a_sort_goes_by_the_real_type(aqua, kind, more):
    aqua.write("in.dat", "0 0 7e9\n0 0 -3\n0 0 2\n0 0 -3\n")
    tools = tool("sort", 'in="key" perm="id_unsorted" inv_perm="id_sorted"')
    aqua.run(case(declare(key=kind), tools, more, load="r, key", save="key, id_unsorted, id_sorted"))
    assert aqua.saved().T.tolist() == [[-3, -3, 2, 7e9], [1, 3, 2, 0], [3, 0, 2, 1]]


@pytest.mark.parametrize(("dims", "more"), [(2, ""), (3, ""), (3, WIDE)])
def test_link_list_lays_out_the_grid_that_kernels_expect(aqua, dims, more):
    r = write_points(aqua, 500, dims)[:, :dims]
    tools = tool("link-list") + tool("report_dump", 'fields="ihoc" path="heads.bin" binary="true"')
    text = case(
        declare(r_min="vec", r_max="vec"), tools, more + report("n_cells"), save="icell,id_unsorted,id_sorted"
    )
    aqua.run(text, dims=dims)
    length = np.float32(2) * np.float32(0.1)
    counts = (np.ptp(r, axis=0) / length).astype(int) + 6
    cells = (((r - r.min(axis=0)) * (np.float32(1) / length)).astype(int) + 2) @ np.cumprod([1, *counts[:-1]])
    order = np.argsort(cells, kind="stable")
    assert aqua.rows() == [[f"({','.join(map(str, [*counts, 1][:3]))},{counts.prod()})"]]
    assert np.array_equal(aqua.saved().T, [cells[order], order, np.argsort(order)])
    heads = np.full(counts.prod(), 500)
    heads[np.unique(cells)] = np.unique(cells[order], return_index=True)[1]
    assert np.array_equal(np.fromfile(aqua.folder / "heads.bin", np.uint64 if more else np.uint32), heads)


@pytest.mark.parametrize("x", ["nan", "1e16"])
def test_link_list_names_a_particle_that_has_blown_up(aqua, x):
    aqua.write("in.dat", f"0 0\n{x} 1\n1 1\n")
    assert "particle 1 is at" in aqua.run(
        case(declare(r_min="vec", r_max="vec"), tool("link-list")), status=1
    )


KERNEL = """#include "parts/factor.h"
__kernel void other() {}
__kernel void fill(usize N, __global float4* out, float h, const __global usize* id) {
  const usize i = get_global_id(0);
#if defined(LOCAL_MEM_SIZE) && defined(NO_LOCAL_MEM)
#error No local memory
#elif defined(LOCAL_MEM_SIZE) && defined(HAVE_2D) && defined(X32)
  if (i < N) out[i] = (float4)(FACTOR * id[i], H / h, WORD, get_local_size(0) <= LOCAL_MEM_SIZE);
#else
  if (i < N) out[i] = -1;
#endif
}"""


@pytest.mark.parametrize("loops", ["cpu", "gpu"])
def test_a_kernel_gets_variables_definitions_and_the_headers_as_they_are_now(aqua, loops):
    def run(factor, more=""):
        aqua.write("my kernels/parts/factor.h", f"#define FACTOR {factor}")
        defines = f'<Define name="WORD" value="1"/><Define name="H" value="h / 3" evaluate="Yes"/>{more}'
        tools = tool("kernel", 'path="my kernels/k.cl" entry_point="fill"')
        more = f'<Definitions>{defines}<Define name="WORD" value="(2+3)"/></Definitions>'
        aqua.run(case(declare(out="vec4*"), tools, more, save="out"), "--loops", loops)
        return aqua.saved()[2].tolist()

    aqua.write("my kernels/k.cl", KERNEL)
    assert run(2) == run(2) == [4, 0.333333, 5, 1]
    assert run(3)[0] == 6
    assert run(3, '<Define name="NO_LOCAL_MEM"/>') == [-1] * 4


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("\n\n__kernel void entry() { nonsense }", "k.cl:3:"),
        ("__kernel void entri() {}", "Did you mean 'entri'?"),
        ("__kernel void entry(float hh) {}", "Did you mean 'h'?"),
        ("__kernel void entry(float r) {}", "must be a __global pointer"),
        ("__kernel void entry(float4 h) {}", "another size"),
    ],
)
def test_a_wrong_kernel_is_refused(aqua, code, words):
    aqua.write("k.cl", code)
    assert words in aqua.run(case(tools=tool("kernel", 'path="k.cl"')), status=1)


SCRIPT = """import numpy as np
import aquagpusph as aqua
calls, first = 0, aqua.get("r")
v = aqua.get("v")

def main():
    global calls
    calls += 1
    assert not first.any() and aqua.get("f").shape == (3, 1) and isinstance(aqua.get("N"), int)
    v[0] += v[1]
    aqua.set("d", calls / 3)
    aqua.set("f", aqua.get("r", 1, 2)[:, 1:].astype(float) * calls, offset=1)
    aqua.log(2, "call ")
    aqua.log(2, f"{calls}\\n")
    print("printed")
    return True
"""


def test_scripts_of_one_name_are_one_module_with_the_originals_functions(aqua):
    aqua.write("one/script.py", SCRIPT)
    aqua.write("two/script.py", "raise ValueError")
    tools = (
        tool("python", 'path="one/script.py"')
        + assign("v", "v_x, 10")
        + tool("python", 'path="two/script.py"')
    )
    variables = declare(v=("vec", "1, 2"), d="double", f="float*")
    assert "call 1\nprinted\ncall 2\n" in aqua.run(case(variables, tools, report("v d"), save="f"))
    assert aqua.rows() == [["(13,10)", "0.666667"]]
    assert aqua.saved().ravel().tolist() == [0, 1, 4]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1", "has to return True, and returned 1"),
        ('aqua.get("hh")', "ValueError: unknown variable 'hh'"),
        ('aqua.get("r", 2, 2)', "ValueError: 'r' has 3 elements"),
        ('aqua.set("r", [1, 2])', "ValueError: 'r' takes the shape (3, 2)"),
        ('aqua.set("iter", 1.5)', "ValueError: 'iter' holds uint32"),
    ],
)
def test_a_script_that_goes_wrong_fails_the_run(aqua, body, words):
    aqua.write("script.py", f"import aquagpusph as aqua\ndef main(): {body}")
    assert words in aqua.run(case(tools=tool("python", 'path="script.py"')), status=1)


def test_reports_of_particles_are_unsorted_and_dumps_are_not(aqua):
    aqua.write("in.dat", "0 0 2\n1 0.5 0\n0.25 2 1\n")
    tools = tool("report_particles", 'fields="r id" set="0" path="p.out" ipf="2"')
    tools += tool("report_dump", 'fields="id, r" path="dump{mpi_rank}.%d"') + assign("t", "t + 0.5")
    tools += tool("mpi-sync", 'mask="icell" fields="r" processes="mpi_rank - 1"')
    aqua.run(case(tools=tools, steps=5, load="r, id"))
    assert (
        (aqua.folder / "p.out")
        .read_text()
        .startswith("# Time r_0 id_0 r_1 id_1 r_2 id_2 \n0 (1,0.5) 0 (0.25,2) 1 ")
    )
    assert [row[0] for row in aqua.rows("p.out")] == ["0", "0.5", "1.5"]
    assert (aqua.folder / "dump0.00004").read_text() == "2 0 0\n0 1 0.5\n1 0.25 2\n"


def test_the_screen_gets_its_reports_with_each_frame_unless_all_is_asked_for(aqua):
    more = '<Reports><Report name="Clock" type="screen" fields="iter, h"/>'
    more += '<Report name="Speed" type="performance" path="speed.json"/></Reports>'
    text = case(tools=tool("set", 'in="r" value="h, 0"'), more=more, steps=9)
    printed = aqua.run(text, "--profile")
    assert printed.count("Clock:") == printed.count("Clock: iter=9 h=0.1\n") == 1
    assert " 9  a\n" in printed
    assert aqua.run(text, "-l", "03").count("Clock:") == 9
    speed = json.loads((aqua.folder / "speed.json").read_text())
    assert speed["progress"] == 1
    assert speed["snapshot"]["samples"][0]["dependencies"] == {"in": ["h"], "out": ["r"]}


def test_lost_particles_are_warned_of(aqua):
    tools = tool("if", 'condition="iter"') + tool("set", 'in="imove" value="-256"') + tool("end")
    assert "3 particles are lost" in aqua.run(case(declare(imove="int*"), tools, steps=2))
