"""Elastic solids by themselves: their laws, clamps and contacts, and what is refused."""

import numpy as np
import pytest

from harness import refusal, slow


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
    probes = sphlume.run(f"""<Case dims="2" spacing="0.01" gravity="{listed(-10 * up)}">
      <Elastic name="post" density="1000" young="1e7" poisson="0" damping="600">
        <Box min="0, 0" max="0.06, 0.4" rotate="{angle}" about="0, 0"/>
        <Clamp><Box min="-1, -1" max="1, {foot}" rotate="{angle}" about="0, 0"/></Clamp>
      </Elastic>
      <Probes><Displacement name="top" on="post" at="{listed(0.4 * up + 0.03 * np.array([up[1], -up[0]]))}"/></Probes>
      <Time end="0.1"/></Case>""").probes
    sunk = -up @ [probes["top.x"][-1], probes["top.y"][-1]]
    assert sunk == pytest.approx(1000 * 10 * (0.4 - foot) ** 2 / 2e7, rel=0.02)


@pytest.mark.parametrize("young", [1e6, slow(1e9)])
def test_a_ball_bounces_ever_lower_and_does_not_sink_into_the_floor(sphlume, young):
    probes = sphlume.run(f"""<Case dims="2" spacing="0.005">
      <Wall name="tank"><Tank min="0, 0" max="0.6, 0.5" open="top"/></Wall>
      <Elastic name="ball" density="1000" young="{young}" poisson="0.3"><Sphere center="0.3, 0.15" radius="0.05"/></Elastic>
      <Probes every="0.002"><Displacement name="middle" on="ball" at="0.3, 0.15"/></Probes>
      <Time end="0.6"/></Case>""").probes
    height = 0.1 + probes["middle.y"]
    assert height.min() > -0.008
    assert 0.02 < height[probes["t"] > 0.16].max() < 0.1


def test_tools_of_a_case_act_on_the_nodes(sphlume):
    """A push of 2 N/m on each node's kilogram for 0.1 s."""
    push = """<Tools nodes="block">
      <Tool name="push" type="each" on="block" after="begin">u.x += 2 * (model.dt_before + dt) / 2;</Tool>
    </Tools><Time"""
    frame = sphlume.run(free_block([0.05, 0.05], 'young="1e5"', 0.1).replace("<Time", push)).frame("block")
    assert frame["u"][:, 0] == pytest.approx(0.2, rel=0.01)


def test_one_that_turns_inside_out_fails_with_the_place(sphlume):
    sphlume.run(stretched_bar('poisson="0" law="st_venant"', 0.1), status=1)
    assert "turned inside out" in sphlume.printed
    assert "does not hold at (0.0" in sphlume.printed


SOLID = '<Elastic name="post" density="1000" young="1e6" poisson="0.3" {}><Box min="0.6, 0" max="0.68, 0.3"/>{}</Elastic>'


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (SOLID.format('spacing="0.03"', ""), "a third of its thickness"),
        (SOLID.format("", '<Box min="0.68, 0.2" max="0.98, 0.24"/>'), "thick at (0.8"),
        (SOLID.format("", '<Clamp><Box min="0, -1" max="1, -0.05"/></Clamp>'), "holds nothing of 'post'"),
        (SOLID.format("", '<Clamp with="water"><Box min="0, -1" max="1, 0"/></Clamp>'), "must name a wall"),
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
