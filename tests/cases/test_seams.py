"""No fluid gets out where solids, or a wall and an opening, meet along an edge alone."""

import numpy as np
import pytest

from harness import slow


@pytest.mark.parametrize(("seed", "dims"), [(1, 2), (2, 2), (3, 2), slow(4, 3), slow(5, 3)])
def test_a_tank_of_boxes_with_empty_corners_holds_a_dam_break(sphlume, seed, dims):
    chance = np.random.default_rng(seed)
    spacing = 10 ** chance.uniform(-2.5, 0)
    size = spacing * chance.uniform([40, 10, 70], [50, 14, 80])[[0, 2] if dims == 2 else [0, 1, 2]]
    size /= dims - 1
    thickness = spacing * chance.uniform(3.5, 6)

    def box(low, high):
        return f'<Box min="{", ".join(map(str, low))}" max="{", ".join(map(str, high))}"/>'

    def face(axis, is_upper):
        low, high = np.zeros(dims), size.copy()
        low[axis], high[axis] = (size[axis], size[axis] + thickness) if is_upper else (-thickness, 0)
        return box(low, high)

    walls = "".join(f'<Wall name="w{k}">{face(k // 2, k % 2)}</Wall>' for k in range(2 * dims))
    water = box(np.zeros(dims), size * [0.4, *[1] * (dims - 2), 0.4])
    results = sphlume.run(f"""<Case dims="{dims}" spacing="{spacing}">
      <Fluid name="water" density="1000" viscosity="1e-6">{water}</Fluid>{walls}
      <Time end="{9 * np.sqrt(size[0] / 9.81)}"/></Case>""")
    r = results.frame("water")["r"][:, :dims]
    assert results.summary["lost_particles"] == 0
    assert ((r > 0) & (r < size)).all()


@pytest.mark.parametrize(
    ("viscosity", "thickness"), [("1e-2", 0.05), ("1e-2", 0.001), slow("bingham(10, 1)", 0.035)]
)
def test_a_duct_whose_walls_end_at_its_openings_is_tight(sphlume, viscosity, thickness):
    results = sphlume.run(f"""<Case dims="2" spacing="0.01" gravity="0, 0">
      <Fluid name="water" density="1000" viscosity="{viscosity}" velocity="0.5, 0">
        <Box min="0, 0" max="0.6, 0.15"/>
      </Fluid>
      <Wall name="floor"><Box min="0, {-thickness}" max="0.6, 0"/></Wall>
      <Wall name="roof"><Box min="0, 0.15" max="0.6, {0.15 + thickness}"/></Wall>
      <Inlet name="in" min="0, 0" max="0, 0.15" direction="x" velocity="0.5, 0"/>
      <Outlet name="out" min="0.6, 0" max="0.6, 0.15" direction="x"/>
      <Time end="1.5"/></Case>""")
    y = results.frame("water")["r"][:, 1]
    assert results.summary["lost_particles"] == 0
    assert ((y > 0) & (y < 0.15)).all()
