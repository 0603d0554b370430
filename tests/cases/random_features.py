"""Seeded cases that put several features into one sloshing tank, where they overlap or touch."""

import itertools
import random

FEATURES = (
    "bodies",
    "openings",
    "fluids",
    "refinement",
    "elastic",
    "granular",
    "porous",
    "heat",
    "field",
    "hook",
)
PAIRS = list(itertools.combinations(FEATURES, 2))
REFUSED = [("refinement", "granular"), ("granular", "heat")]

HOOK = """
def main(sim):
    water = sim.on("water")
    calls = sim.state["calls"] = sim.state.get("calls", 0) + 1
    water["u"] = water["u"] * (1 - 1e-3 * (calls % 3))
    sim["push"] = water["r"][:, 0].mean()
"""


def covering_groups(seed, size):
    """Groups of up to `size` features, among which every pair that is not refused meets."""
    chance = random.Random(seed)
    unmet = set(PAIRS) - set(REFUSED)
    allowed = [
        group
        for count in range(2, size + 1)
        for group in itertools.combinations(FEATURES, count)
        if not any(set(pair) <= set(group) for pair in REFUSED)
    ]
    groups = []
    while unmet:
        chance.shuffle(allowed)
        groups.append(
            max(allowed, key=lambda group: len(unmet.intersection(itertools.combinations(group, 2))))
        )
        unmet.difference_update(itertools.combinations(groups[-1], 2))
    return groups


def case_with(features, seed, dims=2, steps=120):
    """The tank is 1.2 m long, and has 0.3 m of water. In 3D it is 0.24 m wide."""
    chance = random.Random(f"{seed} {features}")

    def near(value, spread=0.02):
        return round(value + chance.uniform(-spread, spread), 4)

    def at(x, z, y=0.12):
        return f"{x}, {z}" if dims == 2 else f"{x}, {y}, {z}"

    def span(x0, z0, x1, z1, y0=0.0, y1=0.24):
        return f'min="{at(x0, z0, y0)}" max="{at(x1, z1, y1)}"'

    def thermal(attributes):
        return attributes if "heat" in features else ""

    def along_x(value):
        return at(value, 0, 0)

    height = "r.y" if dims == 2 else "r.z"
    upper = chance.choice(['density="800" viscosity="1e-4"', 'density="1.2" viscosity="1.5e-5"'])
    baffle, inflow = near(0.62), near(0.8, 0.2)
    elements = {
        "bodies": f"""<Body name="buoy" density="{near(600, 200)}"
                  {thermal('conductivity="50" heat_capacity="500" temperature="330"')}>
            <Sphere center="{at(near(0.48), near(0.3))}" radius="0.07"/></Body>""",
        "openings": f"""<Inlet name="tap" fluid="water" {span(0, 0.04, 0, 0.16)}
                   direction="x" velocity="{along_x(inflow)}" {thermal('temperature="310"')}/>
            <Outlet name="drain" {span(1.2, 0, 1.2, 0.2)} direction="x" level="0.25"/>""",
        "fluids": f"""<Fluid name="upper" {upper} {thermal('conductivity="0.1" heat_capacity="1500"')}>
            <Box {span(0, 0.3, 1.2, 0.42)}/></Fluid>""",
        "refinement": f"""<Refine spacing="spacing / 2">
            <Box {span(near(0.47), -1, near(0.7), 1, -1, 1)}/></Refine>""",
        "elastic": f"""<Elastic name="baffle" density="1100" young="{near(3e5, 1e5)}" poisson="0.4"
                     spacing="0.015" {thermal('temperature="320"')}>
            <Box {span(baffle, 0, baffle + 0.06, 0.24, 0.03, 0.21)}/>
            <Clamp><Box {span(baffle - 0.02, -0.05, baffle + 0.08, 0)}/></Clamp></Elastic>""",
        "granular": f"""<Granular name="sand" density="1900" friction="{near(0.5, 0.1)}">
            <Box {span(0.3, 0, 0.58, near(0.16))}/></Granular>""",
        "porous": f"""<Porous name="gravel" porosity="{near(0.6, 0.1)}" d50="0.03">
            <Box {span(near(0.5), 0, near(0.9), 0.36)}/></Porous>""",
        "heat": "",
        "field": """<Variables><Field name="dye" value="r.x" rate="mixing"/></Variables>
            <Tools>
              <Tool name="mix" type="pairs" after="rates">
                mixing += 0.002 * m_j / rho_j * dye_ij * F_ij;
              </Tool>
              <Tool name="weigh" type="each" after="rates">dudt += 0.05 * dye * g;</Tool>
            </Tools>""",
        "hook": """<Variables><Variable name="push"/></Variables><Column value="push"/>
            <Tools>
              <Tool name="hook" type="python" path="hook.py" every="7"/>
              <Tool name="push" type="each" after="rates">dudt.x += push;</Tool>
            </Tools>""",
    }
    probes = {
        "bodies": '<Force name="bodies" on="buoy"/>',
        "elastic": f'<Displacement name="elastic" on="baffle" at="{at(baffle + 0.03, 0.24)}"/>',
        "granular": f'<Displacement name="granular" on="sand" at="{at(0.32, 0.12)}"/>',
        "heat": '<Heat name="heat" on="tank"/>',
    }
    slosh = along_x(f"{near(0.5, 0.1)} * sin(pi * r.x / 1.2) * (0.5 + {height})")
    return f"""<Case dims="{dims}" spacing="{0.02 if dims == 2 else 0.03}" precision="double">
      <Fluid name="water" density="1000" viscosity="1e-6" velocity="{slosh}"
             {thermal('conductivity="0.6" heat_capacity="4200" expansion="2e-4"')}>
        <Box {span(0, 0, 1.2, 0.3)}/>
      </Fluid>
      <Wall name="tank" {thermal('temperature="350"')}><Tank {span(0, 0, 1.2, 0.6)}/></Wall>
      {"".join(elements[name] for name in features)}
      <Probes every="0.004">
        <Pressure name="p" at="{at(0.75, 0)}"/><Force name="load" on="tank"/>
        {"".join(probes.get(name, "") for name in features)}
      </Probes>
      <Tools>
        <Tool name="scales" type="report" file="scales.csv" once="true"
              values="spacing, model.c0, case.density"/>
      </Tools>
      <Time steps="{steps}"/>
      <Output every="0.02"/>
    </Case>"""
