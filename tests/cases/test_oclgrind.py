"""Small cases on Oclgrind, a simulated device that reports races and accesses out of bounds."""

import pytest

from harness import cloud_case
from results import Results

pytestmark = pytest.mark.oclgrind

FLOW = """<Case dims="{dims}" spacing="0.1">
  <Periodic axis="x" min="0" max="0.9"/>
  <Fluid name="water" density="1000" velocity="2{rest}"><Box min="0" max="0.9{size}"/></Fluid>
  <Wall name="floor"><Box min="0{under}" max="0.9{top}"/></Wall>
  <Model skin="0.02" packing_rounds="2"/>
  <Tools><Tool name="drain" type="each">particle.remove = id == iter ? 1 : 0;</Tool></Tools>
  <Probes><Force name="load" on="floor"/></Probes>
  <Time steps="2"/>
</Case>"""
# The floor is a plate in 2D only, as Oclgrind 21 crashes in LLVM when it compiles the 3D kernels of plates.
SIDES = {
    2: {"rest": ", 0", "size": ", 0.5", "under": ", -0.1", "top": ", 0"},
    3: {"rest": ", 0, 0", "size": ", 0.2, 0.2", "under": ", 0, -0.3", "top": ", 0.2, 0"},
}
ARRAYS = """<Variable name="a" type="float*" length="N"/><Variable name="b" type="float*" length="N"/>
  <Variable name="perm" type="uint*" length="N"/><Variable name="sum"/>"""
TOOLS = "".join(
    f"""<Tool name="copy {sort}" type="copy" in="w" out="a"/>
        <Tool name="{sort}" type="sort" in="a" perm="perm" algorithm="{sort}"/>"""
    for sort in ("radix", "merge", "bitonic", "network")
)
TOOLS += """<Tool name="unsort" type="unsort" in="a" out="b" by="perm"/>
  <Tool name="scan" type="scan" in="a" out="a"/>
  <Tool name="sum" type="reduction" in="w" out="sum" op="sum"/>
  <Tool name="pairs" type="pair-histogram" max="0.3" bins="5" weight="w_i * w_j" file="pairs.csv"/>"""


def findings(sphlume, case, loops):
    log = sphlume.folder / "oclgrind.log"
    sphlume.launcher = ["oclgrind", "--data-races", "--uniform-writes", "--check-api", "--log", log]
    # Oclgrind 21 does not know all that the optimiser makes of `restrict`.
    sphlume.launcher += ["--build-options", "-Drestrict="]
    results = sphlume.run(case, "--loops", loops)
    assert results.summary["device"] == "Oclgrind Simulator"
    return log.read_text()


@pytest.mark.parametrize(("dims", "loops"), [(2, "gpu"), (3, "gpu"), (2, "cpu"), (3, "cpu")])
def test_a_flow_has_no_race_and_no_stray_access(sphlume, dims, loops):
    assert findings(sphlume, FLOW.format(dims=dims, **SIDES[dims]), loops) == ""


@pytest.mark.slow
@pytest.mark.parametrize(("dims", "loops"), [(2, "gpu"), (3, "cpu")])
def test_sampling_has_no_race_and_no_stray_access(sphlume, dims, loops):
    outputs = '<Loads on="floor" every="1"/><Average min="-1{rest}" max="2{size}" pitch="0.3"/><Time'
    assert findings(sphlume, FLOW.replace("<Time", outputs).format(dims=dims, **SIDES[dims]), loops) == ""


def test_an_inlet_and_a_body_have_no_race_and_no_stray_access(sphlume):
    case = """<Case dims="2" spacing="0.1">
      <Fluid name="water" density="1000" sound_speed="5"/>
      <Inlet name="tap" center="0, 0" radius="0.1" direction="x" velocity="5, 0"/>
      <Body name="block" density="1000"><Box min="0.4, -0.1" max="0.6, 0.1"/></Body>
      <Time steps="5"/>
    </Case>"""
    assert findings(sphlume, case, "gpu") == ""
    assert Results(sphlume.folder / "out1").summary["emitted_particles"] > 0


def test_a_sum_over_both_places_and_separations_fits_its_local_memory(sphlume):
    sphlume.write_cloud(60, dims=2)
    tool = '<Tool name="sum" type="pairs" on="all" from="all">sum += W_ij * sin(dot(r_i, r_j) * w_j);</Tool>'
    case = cloud_case(tool, '<Field name="sum"/>', '<Model preset="none" h="0.1"/>', dims=2)
    assert findings(sphlume, case, "gpu") == ""


def test_a_body_reads_no_field_of_the_fluid_past_its_end(sphlume):
    case = """<Case dims="2" spacing="0.1">
      <Fluid name="water" density="1000"><Box min="0, 0" max="0.3, 0.2"/></Fluid>
      <Wall name="floor"><Box min="0, -0.4" max="2, 0"/></Wall>
      <Body name="block" density="500"><Box min="0.3, 0.1" max="0.7, 0.5"/></Body>
      <Time steps="1"/>
    </Case>"""
    assert findings(sphlume, case, "gpu") == ""


@pytest.mark.parametrize("loops", ["gpu", "cpu"])
def test_the_array_tools_have_no_race_and_no_stray_access(sphlume, loops):
    sphlume.write_cloud(count=300)
    assert findings(sphlume, cloud_case(TOOLS, ARRAYS), loops) == ""


@pytest.mark.parametrize(("code", "words"), [("a[0] = i;", "data race"), ("a[i + 1] = 0;", "Invalid write")])
def test_such_faults_would_be_seen(sphlume, code, words):
    sphlume.write_cloud(count=300)
    kernel = f"__kernel void k(__global float* a) {{ const size_t i = get_global_id(0); {code} }}"
    case = cloud_case(f'<Tool name="k" type="kernel">{kernel}</Tool>', ARRAYS)
    assert words in findings(sphlume, case, "gpu")
