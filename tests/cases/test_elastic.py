"""Elastic solids by themselves: their laws, clamps and contacts, and what is refused."""

import numpy as np
import pytest

from harness import refusal, slow
from results import Results


def listed(numbers):
    return ", ".join(map(str, numbers))


def free_block(sides, attributes, end):
    dims = len(sides)
    return f"""<Case dims="{dims}" spacing="0.01" gravity="{listed([0] * dims)}">
      <Elastic name="block" density="1000" poisson="0.3" {attributes}>
        <Box min="{listed([0] * dims)}" max="{listed(sides)}"/>
      </Elastic>
      <Time end="{end}"/></Case>"""


def momenta(frame):
    u = frame["u"].astype(float)
    return u.mean(axis=0), np.cross(frame["r"] - frame["r"].mean(axis=0), u).mean(axis=0)


@pytest.mark.parametrize(("dims", "young"), [(2, 1e6), (2, 2e9), slow(3, 1e8)])
def test_a_block_that_tumbles_keeps_its_momenta_and_has_no_stress_from_turning(sphlume, dims, young):
    random = np.random.default_rng(dims + int(young))
    sides, velocity = 0.01 * random.integers(4, 12, dims), random.uniform(-3, 3, dims)
    spin = random.uniform(4, 8, 1 if dims == 2 else 3)
    attributes = f'young="{young}" velocity="{listed(velocity)}" angular_velocity="{listed(spin)}"'
    results = sphlume.run(free_block(sides, attributes, 0.5))
    first, last = results.frame("block", 0), results.frame("block")
    assert momenta(last)[0][:dims] == pytest.approx(velocity, abs=1e-4)
    assert momenta(last)[1] == pytest.approx(momenta(first)[1], abs=0.002 * abs(momenta(first)[1]).max())
    assert last["displacement"].mean(axis=0)[:dims] == pytest.approx(0.5 * velocity, abs=1e-4)
    # That of the centrifugal force, and of the rounding of a strain.
    assert last["von_mises"].max() < 1000 * (spin @ spin) * (sides @ sides) / 2 + 1e-6 * young


def stretched_bar(material, stretch, length=0.1):
    return f"""<Case dims="2" spacing="0.01" gravity="0, 0">
      <Wall name="grip"><Box min="0.5, 1" max="0.6, 1.1"/>
        <Motion translate="{(stretch - 1) * length} * (1 - cos(pi * min(t / 0.3, 1))) / 2, 0"/>
      </Wall>
      <Elastic name="bar" density="1000" young="1e6" damping="300" {material}>
        <Box min="0, 0" max="{length}, 0.04"/>
        <Clamp><Box min="-1, -1" max="0, 1"/></Clamp>
        <Clamp with="grip"><Box min="{length}, -1" max="1, 1"/></Clamp>
      </Elastic>
      <Time end="0.5"/></Case>"""


@pytest.mark.parametrize(
    ("law", "stretch", "exact"),
    [
        ("", 1.5, 0.5e6 * (1.5 - 1 / 1.5)),
        ("", 0.9, 0.5e6 * (0.9 - 1 / 0.9)),
        ('law="st_venant"', 1.5, 1e6 * 1.5 * (1.5**2 - 1) / 2),
        ('stress="3 * mu * (F * transpose(F) * F - F)"', 1.3, 1.5e6 * (1.3**3 - 1.3)),
    ],
)
def test_a_uniform_stretch_has_the_exact_stress(sphlume, law, stretch, exact):
    frame = sphlume.run(stretched_bar(f'poisson="0" {law}', stretch)).frame("bar")
    assert frame["stress"][:, 0] == pytest.approx(exact, rel=1e-3)
    assert frame["stress"][:, 1:] == pytest.approx(0, abs=1e-3 * abs(exact))
    assert frame["rho"] == pytest.approx(1000 / stretch, rel=1e-3)


def test_a_long_bar_narrows_by_poissons_ratio(sphlume):
    frame = sphlume.run(stretched_bar('poisson="0.3"', 1.002, 0.3)).frame("bar")
    middle = abs(frame["r"][:, 0] - 0.15) < 0.05
    along, across = (
        np.polyfit((frame["r"] - frame["displacement"])[middle, k], frame["displacement"][middle, k], 1)[0]
        for k in (0, 1)
    )
    assert across / along == pytest.approx(-0.3 / 0.7, rel=0.01)
    assert frame["stress"][middle, 0] == pytest.approx(1e6 / (1 - 0.3**2) * along, rel=0.01)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_a_turned_post_in_a_clamp_that_overlaps_it_shortens_by_its_weight(sphlume, seed):
    angle, foot = np.random.default_rng(seed).uniform([0, 0.005], [2 * np.pi, 0.035])
    up = np.array([-np.sin(angle), np.cos(angle)])
    top = listed(0.4 * up + 0.03 * np.array([up[1], -up[0]]))
    probes = sphlume.run(f"""<Case dims="2" spacing="0.01" gravity="{listed(-10 * up)}">
      <Elastic name="post" density="1000" young="1e7" poisson="0" damping="600">
        <Box min="0, 0" max="0.06, 0.4" rotate="{angle}" about="0, 0"/>
        <Clamp><Box min="-1, -1" max="1, {foot}" rotate="{angle}" about="0, 0"/></Clamp>
      </Elastic>
      <Probes><Displacement name="top" on="post" at="{top}"/></Probes>
      <Time end="0.1"/></Case>""").probes
    sunk = -up @ [probes["top.x"][-1], probes["top.y"][-1]]
    assert sunk == pytest.approx(1000 * 10 * (0.4 - foot) ** 2 / 2e7, rel=0.02)


@pytest.mark.parametrize("young", [1e6, slow(1e9)])
def test_a_ball_bounces_ever_lower_and_does_not_sink_into_the_floor(sphlume, young):
    probes = sphlume.run(f"""<Case dims="2" spacing="0.005">
      <Wall name="tank"><Tank min="0, 0" max="0.6, 0.5" open="top"/></Wall>
      <Elastic name="ball" density="1000" young="{young}" poisson="0.3">
        <Sphere center="0.3, 0.15" radius="0.05"/>
      </Elastic>
      <Probes every="0.002"><Displacement name="middle" on="ball" at="0.3, 0.15"/></Probes>
      <Time end="0.6"/></Case>""").probes
    height = 0.1 + probes["middle.y"]
    assert height.min() > -0.008
    assert 0.02 < height[probes["t"] > 0.16].max() < 0.1


@pytest.mark.parametrize("degrees", [22, 45, slow(11), slow(29), slow(40), slow(75)])
def test_a_beam_that_lies_across_its_lattice_bends_as_one_along_it(sphlume, degrees):
    angle = np.radians(degrees)
    along, up = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = "; ".join(listed(x * along + y * up) for x, y in [(0, 0), (1, 0), (1, 0.05), (0, 0.05)])
    probes = sphlume.run(f"""<Case dims="2" spacing="0.00625" gravity="{listed(-10 * up)}">
      <Elastic name="beam" density="1000" young="1e9" poisson="0.3" damping="106">
        <Polygon points="{corners}"/><Clamp><Box min="-0.1, -0.1" max="0, 0.15" rotate="{angle}"/></Clamp>
      </Elastic>
      <Probes><Displacement name="tip" on="beam" at="{listed(along + 0.025 * up)}"/></Probes>
      <Time end="0.2"/></Case>""").probes
    sag = -up @ [probes["tip.x"][-1], probes["tip.y"][-1]]
    assert sag == pytest.approx(1.5 * 1000 * 10 * (1 - 0.3**2) / (1e9 * 0.05**2), rel=0.05)


@pytest.mark.parametrize(
    ("dims", "seed"), [(2, 1), (2, 2), (2, 3), (2, 4), slow(3, 5), slow(3, 6), slow(3, 7)]
)
def test_a_random_shape_that_spins_gains_no_energy(sphlume, dims, seed):
    random = np.random.default_rng(seed)
    angles = np.linspace(0, 2 * np.pi, 7, endpoint=False) + random.uniform(0, 0.5, 7)
    radii = random.uniform(0.04, 0.1, 7)
    outline = "; ".join(map(listed, np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]))
    tip, radius = listed(random.uniform(0.02, 0.08, 3)), radii[0] / 2 + 0.005
    shape = (
        f'<Polygon points="{outline}"/>'
        if dims == 2
        else f'<Cylinder from="0, 0, 0" to="{tip}" radius="{radius}"/>'
    )
    results = sphlume.run(f"""<Case dims="{dims}" spacing="0.01" gravity="{listed([0] * dims)}">
      <Elastic name="it" density="1000" young="1e7" poisson="{random.uniform(0, 0.49)}"
               angular_velocity="{"100" if dims == 2 else "0, 0, 100"}">{shape}</Elastic>
      <Time end="0.1"/></Case>""")
    first, last = (np.mean(results.frame("it", k)["u"] ** 2) for k in (0, -1))
    assert 0.9 * first < last < 1.03 * first


@pytest.mark.parametrize("spacing", [0.02, slow(0.005)])
def test_a_heavy_disc_rebounds_from_a_light_beam_no_faster_than_it_came(sphlume, spacing):
    results = sphlume.run(f"""<Case dims="2" spacing="{spacing}" gravity="0, 0">
      <Elastic name="beam" density="1000" young="1e9" poisson="0.3" spacing="0.005">
        <Box min="0, 0" max="1, 0.02"/>
        <Clamp><Box min="-1, -1" max="0, 1"/><Box min="1, -1" max="2, 1"/></Clamp>
      </Elastic>
      <Body name="disc" density="7800" velocity="0, -1"><Sphere center="0.5, 0.15" radius="0.1"/></Body>
      <Probes every="0.002"><Displacement name="middle" on="beam" at="0.5, 0.01"/></Probes>
      <Time end="0.25"/></Case>""")
    assert (results.bodies["disc.y"] - 0.12 - results.probes["middle.y"]).min() > -0.5 * spacing
    assert 0.9 < results.bodies["disc.velocity.y"][-1] < 1


def test_a_run_resumes_with_another_material_but_not_with_another_clamp(sphlume):
    case = stretched_bar('poisson="0.1"', 1.02)
    folder = sphlume.run(case, "--end=0.2").folder
    sphlume.write("case.xml", case.replace('max="0, 1"', 'max="0.02, 1"'))
    assert "nodes of bar" in sphlume.command("run", "case.xml", "-o", folder, "--resume", status=2)
    sphlume.write("case.xml", case.replace('poisson="0.1"', 'poisson="0.47"'))
    sphlume.command("run", "case.xml", "-o", folder, "--resume")
    whole = sphlume.run(sphlume.folder / "case.xml")
    assert Results(folder).frame("bar")["stress"] == pytest.approx(whole.frame("bar")["stress"], abs=30)


def test_tools_of_a_case_act_on_the_nodes(sphlume):
    """2 m/s^2 for 0.1 s."""
    push = """<Tools nodes="block">
      <Tool name="push" type="each" on="block" after="begin">u.x += 2 * (model.dt_before + dt) / 2;</Tool>
    </Tools><Time"""
    frame = sphlume.run(free_block([0.05, 0.05], 'young="1e5"', 0.1).replace("<Time", push)).frame("block")
    assert frame["u"][:, 0] == pytest.approx(0.2, rel=0.01)


def test_one_that_turns_inside_out_fails_with_the_place(sphlume):
    sphlume.run(stretched_bar('poisson="0" law="st_venant"', 0.1), status=1)
    assert "turned inside out" in sphlume.printed
    assert "does not hold at (0.0" in sphlume.printed


SOLID = '<Elastic name="post" density="1000" young="1e6" poisson="0.3" {}>'
SOLID += '<Box min="0.6, 0" max="0.68, 0.3"/>{}</Elastic>'


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (SOLID.format('spacing="0.03"', ""), "a third of its thickness"),
        (SOLID.format("", '<Box min="0.68, 0.2" max="0.98, 0.24"/>'), "thick at (0.8"),
        (SOLID.format("", '<Clamp><Box min="0, -1" max="1, -0.05"/></Clamp>'), "holds nothing of 'post'"),
        (
            SOLID.format("", '<Clamp with="water"><Box min="0, -1" max="1, 0"/></Clamp>'),
            "must name one wall or body",
        ),
        (SOLID.format("", '<Subtract><Box min="0.5, 0.15" max="0.9, 0.156"/></Subtract>'), "welded shut"),
        (SOLID.format('stress="mu * F"', ""), "must be 0 where F is the identity"),
        (SOLID.format("", "").replace('<Box min="0.6, 0"', '<Tank min="0.6, 0.2"'), "a given thickness"),
        (SOLID.format("", "").replace("0.3", "0.5", 1), "between -1 and 0.5"),
        (
            SOLID.format("", "") + '<Probes><Pressure name="p" at="0.6, 0.1" with="post"/></Probes>',
            "keeps its shape",
        ),
        ('<Probes><Displacement name="d" on="tank" at="0, 0"/></Probes>', "must name an elastic"),
        (
            '<Tools nodes="tank"><Tool name="a" type="each" on="tank">p = 0;</Tool></Tools>',
            "no set with nodes",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(sphlume, extra, words):
    assert words in refusal(sphlume, extra)
