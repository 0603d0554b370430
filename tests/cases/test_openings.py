"""Inlets, outlets, and the tool that emits their particles."""

from pathlib import Path

import numpy as np
import pytest

from harness import cloud_case, refusal

CASES = Path(__file__).parent / "openings"


def test_emitted_particles_get_ids_and_fields_and_room(sphlume, path):
    r, w = sphlume.write_cloud(count=50)
    tools = """<Tool name="wish" type="each" on="cloud">bears = w > 0 ? 1 : 0;</Tool>
      <Tool name="emit" type="emit" on="cloud" into="cloud" where="bears"/>
      <Tool name="sort" type="neighbours"/>
      <Tool name="look" type="kernel">
        __kernel void look(__global const vec* r, __global float* x) {
          x[get_global_id(0)] = r[get_global_id(0)].x;
        }
      </Tool>"""
    results = sphlume.run(cloud_case(tools, '<Field name="bears"/><Field name="x"/>', steps=7), path)
    # In each step every bearer doubles, and the new ones follow in the order of their parents' ids.
    origins = np.concatenate([np.arange(50), np.tile(np.flatnonzero(w > 0), 2**7 - 1)])
    frame = results.frame("cloud")
    assert (frame["id"] == np.arange(len(origins))).all()
    assert (frame["w"] == w[origins]).all()
    assert frame["r"] == pytest.approx(r[origins], abs=1e-7)
    assert frame["x"] == pytest.approx(r[origins, 0], abs=1e-6)
    assert results.summary["emitted_particles"] == len(origins) - 50


@pytest.mark.parametrize("drive", ['velocity="2, 0, 0"', 'pressure="2000"'])
def test_a_round_jet_flies_into_an_empty_space(sphlume, drive):
    case = f"""<Case dims="3" spacing="0.01">
      <Variables><Field name="T" value="20"/></Variables>
      <Fluid name="water" density="1000" viscosity="1e-6"/>
      <Inlet name="tap" center="0, 0, 0" radius="0.04" direction="x" {drive}/>
      <Initial on="tap">T = 80;</Initial>
      <Domain min="-0.1, -0.2, -0.4" max="0.6, 0.2, 0.2"/>
      <Time end="0.2"/>
    </Case>"""
    results = sphlume.run(case)
    frame, totals = results.frame("water"), results.totals
    assert totals["particles"][0] == 0
    assert totals["tap.mass"][-1] == pytest.approx(1000 * np.pi * 0.04**2 * 2 * 0.2, rel=0.05)
    assert totals["mass"][-1] == pytest.approx(totals["tap.mass"][-1], rel=0.03)
    assert (frame["T"] == 80).all()
    assert (
        len(np.unique(np.concatenate([frame["id"], results.frame("tap")["id"]])))
        == results.summary["particles"]
    )
    slab = abs(frame["r"][:, 0] - 0.3) < 0.02
    assert frame["r"][slab, 2].mean() == pytest.approx(-9.81 / 2 * 0.15**2, abs=0.01)


def channel(inlet, outlet, end, fluid=""):
    return f"""<Case dims="2" spacing="0.005" gravity="0, 0">
      <Fluid name="oil" density="1000" viscosity="1e-3" {fluid}><Box min="0, 0" max="0.3, 0.1"/></Fluid>
      <Wall name="channel"><Tank min="0, 0" max="0.3, 0.1"/></Wall>
      <Inlet name="in" min="0, 0" max="0, 0.1" direction="x" {inlet}/>
      <Outlet name="out" min="0.3, 0" max="0.3, 0.1" direction="x" {outlet}/>
      <Probes every="0.05"><Velocity name="u" at="0.15, 0.05"/><Pressure name="p" at="0.15, 0.05"/></Probes>
      <Time end="{end}"/>
    </Case>"""


def foreseen(sphlume, case):
    """`case.speed`, `case.pressure` and `case.ambient`."""
    columns = "".join(
        f'<Column name="{name}" value="case.{name}"/>' for name in ("speed", "pressure", "ambient")
    )
    probes = sphlume.run(case.replace("<Time end=", columns + '<Time steps="0" horizon=')).probes
    return [probes[name][0] for name in ("speed", "pressure", "ambient")]


@pytest.mark.parametrize(
    ("inlet", "outlet", "depth", "expected"),
    [
        # To accelerate all of a full duct takes rho a L. With a free surface it does not.
        ('velocity="3 * t, 0"', "", 0.1, [6, 1000 * 3 * 0.3, 0]),
        ('velocity="3 * t, 0"', "", 0.05, [6, 0, 0]),
        ('discharge="0.1 * t"', 'pressure="70"', 0.1, [2, 1000 * 1 * 0.3, 70]),
        ('pressure="500 + 100 * t"', 'pressure="400 - 250 * t"', 0.1, [0, 500, 400]),
        ('discharge="0.1" level="0.025"', 'level="0.03 * t"', 0.05, [4, 1000 * 10 * 0.06, 0]),
    ],
)
def test_openings_foresee_their_speed_and_pressure(sphlume, inlet, outlet, depth, expected):
    case = channel(inlet, outlet, 2).replace('gravity="0, 0"', 'gravity="0, -10"')
    case = case.replace('0.1"/></Fluid>', f'{depth}"/></Fluid>')
    assert foreseen(sphlume, case) == pytest.approx(expected, rel=1e-5)


def test_a_kind_of_opening_gets_the_facts_of_its_own_formula_and_foresees_from_them(sphlume):
    sphlume.write(
        "pump.xml",
        """<Component element="Pump" extends="Inlet">
          <Attribute name="boost" unit="Pa">A formula of t</Attribute>
          <Variables>
            <Function name="boost" type="float">0</Function>
            <Variable name="least_boost" kind="fact"/><Variable name="most_boost" kind="fact"/>
            <Function name="foreseen_pressure">most_boost - least_boost</Function>
          </Variables>
        </Component>""",
    )
    case = channel('velocity="1, 0" boost="5 + 40 * t"', "", 2)
    case = case.replace("<Inlet", '<Include file="pump.xml"/><Pump')
    assert foreseen(sphlume, case) == pytest.approx([1, 80, 0])


def test_two_pressures_drive_poiseuille_flow(sphlume):
    results = sphlume.run(channel('pressure="15"', 'pressure="5"', 5))
    # The inflow pays about 0.6 Pa for its speed.
    assert results.probes["u.x"][-1] == pytest.approx(9.4 / 0.3 * 0.1**2 / 8, rel=0.06)
    assert results.probes["p"][-20:].mean() == pytest.approx(9.7, rel=0.05)


@pytest.mark.parametrize("driven", ["inlet", "outlet"])
def test_a_flow_turns_round_and_the_channel_stays_full(sphlume, driven):
    drives = ['velocity="60 * r.y * (0.1 - r.y) * sin(pi * t / 2), 0"', 'pressure="50"']
    results = sphlume.run(channel(*drives[:: 1 if driven == "inlet" else -1], 8, 'pressure="50"'))
    totals, t = results.totals, results.totals["t"]
    passed = 10 * 2 / np.pi * (1 - np.cos(np.pi * t / 2))
    for name in ("in", "out"):
        assert totals[f"{name}.mass"] == pytest.approx(passed, abs=0.6)
    assert totals["mass"] == pytest.approx(30, rel=0.03)
    assert results.probes["u.x"].min() == pytest.approx(-0.15, rel=0.15)
    assert results.summary["lost_particles"] == 0


def test_a_constant_added_to_all_pressures_changes_nothing_else(sphlume):
    low, high = (sphlume.run(CASES / "offset.xml", f"--set=p0={p0}") for p0 in (0, 101325))
    assert low.probes["u.x"][-1] == pytest.approx(0.003125, rel=0.05)
    assert high.probes["u.x"] == pytest.approx(low.probes["u.x"], rel=1e-3)
    assert high.probes["p"] - 101325 == pytest.approx(low.probes["p"], abs=0.01)
    assert high.frame("oil")["p"] - 101325 == pytest.approx(low.frame("oil")["p"], abs=0.02)


def test_a_tide_passes_the_mass_that_is_asked_for_both_ways(sphlume):
    results = sphlume.run(CASES / "tide.xml")
    totals = results.totals
    assert totals["out.mass"] == pytest.approx(100 * np.sin(totals["t"]), abs=2)
    assert totals["mass"] == pytest.approx(200, rel=0.02)
    assert results.summary["warnings"] == []


def test_an_inlet_under_water_needs_no_pipe(sphlume):
    results = sphlume.run(CASES / "subinlet.xml")
    totals = results.totals
    assert totals["in.mass"] == pytest.approx(36 * totals["t"], abs=0.5)
    # Particles come a layer of 2.4 kg at a time.
    assert totals["mass"] - totals["mass"][0] == pytest.approx(totals["in.mass"], abs=3)
    assert results.summary["warnings"] == []


def test_a_backflow_brings_back_the_fluid_and_the_fields_that_left(sphlume):
    results = sphlume.run("""<Case dims="2" spacing="0.02" gravity="0, 0">
      <Variables><Field name="T" value="20"/><Field name="tag" type="int"/></Variables>
      <Fluid name="water" density="1000" viscosity="1e-3"><Box min="0.4, 0" max="0.6, 0.2"/></Fluid>
      <Fluid name="oil" density="900" viscosity="1e-3"><Box min="0, 0" max="0.4, 0.2"/></Fluid>
      <Wall name="pipe" slip="free"><Tank min="0, 0" max="0.6, 0.2"/></Wall>
      <Inlet name="in" min="0, 0" max="0, 0.2" direction="x" fluid="oil" velocity="0.2 * sin(t), 0"/>
      <Outlet name="out" min="0.6, 0" max="0.6, 0.2" direction="x" fluid="water"/>
      <Initial on="oil, in">T = 80; tag = 7;</Initial>
      <Output fields="T, tag"/><Time end="2 * pi"/></Case>""")
    oil = results.frame("oil")
    assert results.totals["particles"][-1] == pytest.approx(len(oil["T"]))
    assert len(oil["T"]) == pytest.approx(300, abs=12)
    assert oil["T"] == pytest.approx(80)
    assert (oil["tag"] == 7).all()


@pytest.mark.parametrize("held", ['pressure="0"', 'velocity="0, 0"'])
def test_a_pulse_of_sound_leaves_through_an_outlet(sphlume, held):
    probes = sphlume.run(f"""<Case dims="2" spacing="0.005" gravity="0, 0">
      <Variables><Function name="bump">exp(-((r.x - 0.7) / 0.03)^2 / 2)</Function></Variables>
      <Fluid name="water" density="1000" viscosity="1e-6" sound_speed="10" pressure="100 * bump()"
             velocity="0.009 * bump(), 0"><Box min="0, 0" max="1, 0.05"/></Fluid>
      <Wall name="pipe" slip="free"><Tank min="0, 0" max="1, 0.05"/></Wall>
      <Outlet name="out" min="1, 0" max="1, 0.05" direction="x" {held}/>
      <Probes><Pressure name="p" at="0.8, 0.025"/></Probes><Time end="0.09"/></Case>""").probes
    assert np.abs(probes["p"][probes["t"] > 0.03]).max() < 0.1 * probes["p"].max()


def test_a_tank_drains_at_torricellis_speed(sphlume):
    case = """<Case dims="2" spacing="0.01">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.6, 0.4"/></Fluid>
      <Wall name="tank" slip="free"><Tank min="0, 0" max="0.6, 0.5" open="top"/></Wall>
      <Outlet name="hole" center="0.3, 0" radius="0.04" direction="-y"/>
      <Probes every="0.05"/>
      <Time end="1"/>
    </Case>"""
    totals = sphlume.run(case).totals
    assert totals["mass"] + totals["hole.mass"] == pytest.approx(240, rel=0.003)
    fall = np.sqrt(0.4) - np.sqrt(totals["mass"][-1] / 600)
    assert 0.55 < fall / (0.08 / 0.6 * np.sqrt(9.81 / 2)) < 0.9  # the coefficient of discharge


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ('min="0, 0" max="0, 0.1" direction="x"', "one of 'velocity', 'discharge', 'pressure' and 'level'"),
        ('min="0, 0" max="0, 0.1" direction="x" level="0.1" pressure="1"', "supercritical"),
        ('min="0, 0" max="0, 0.1" direction="x" discharge="sqrt(t - 1)"', "no finite number"),
        ('min="0, 0" max="0.1, 0.1" direction="x" pressure="1"', "flat"),
        ('min="0, 0" radius="1" direction="x" pressure="1"', "'center' and 'radius'"),
        ('min="0, 0" max="0, 0.001" direction="x" pressure="1"', "no particle"),
        ('min="0, 0" max="0, 0.1" direction="-x" pressure="1"', "a wall covers"),
        ('min="0, 0" max="0, 0.1" direction="x" pressure="1" fluid="watr"', "'water'"),
        ('min="0, 0" max="0, 0.1" direction="x" velocity="1"', "a vector"),
        ('min="0, 0" max="0, 0.1" direction="x" velocity="sqrt(t - 1), 0"', "no finite number"),
    ],
)
def test_a_wrong_inlet_is_refused(sphlume, attributes, words):
    assert words in refusal(sphlume, f'<Inlet name="in" {attributes}/>')


def test_a_failure_at_an_opening_names_it(sphlume):
    spoil = """<Tools><Tool name="spoil" type="each" where="r.x > 0.295" after="rates">
      dudt += vec(t > 0 ? sqrt(-t) : 0);</Tool></Tools><Time"""
    sphlume.run(channel('pressure="15"', "", 1).replace("<Time", spoil), status=1)
    assert "by the outlet 'out'" in sphlume.printed
