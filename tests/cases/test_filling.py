"""Where shapes put their particles."""

import numpy as np
import pytest


def start(sphlume, sets):
    case = f'<Case dims="2" spacing="0.02"><Model preset="none"/>{sets}<Time steps="0"/></Case>'
    return sphlume.run(case)


def water(shapes):
    return f'<Fluid name="water" density="1000">{shapes}</Fluid>'


def test_a_box_gets_evenly_spread_layers_and_its_true_mass(sphlume):
    results = start(sphlume, water('<Box min="0.1, 0" max="0.35, 0.105"/>'))
    r = results.frame("water")["r"]
    assert np.unique(r[:, 0]) == pytest.approx(0.1 + (np.arange(13) + 0.5) * 0.25 / 13)
    assert np.unique(r[:, 1]) == pytest.approx((np.arange(5) + 0.5) * 0.021)
    assert results.totals["mass"][0] == pytest.approx(1000 * 0.25 * 0.105)


def test_a_region_less_a_hole_has_its_true_mass(sphlume):
    disc = '<Region min="-0.3, -0.3" max="0.3, 0.3" where="0.3 > length(r)"/>'
    results = start(sphlume, water(disc + '<Subtract><Box min="0, 0" max="0.11, 0.13"/></Subtract>'))
    assert results.totals["mass"][0] == pytest.approx(1000 * (np.pi * 0.09 - 0.11 * 0.13), rel=2e-3)


def test_a_solid_displaces_fluid_in_either_order(sphlume):
    sets = [
        water('<Box min="0, 0" max="1, 0.4"/>'),
        '<Wall name="w"><Box min="0.4, 0" max="0.6, 0.2"/></Wall>',
    ]
    for order in (sets, sets[::-1]):
        totals = start(sphlume, "".join(order)).totals
        assert (totals["particles"][0], totals["mass"][0]) == pytest.approx((900, 360))


def test_a_tank_stands_outside_its_inner_faces_and_may_be_open(sphlume):
    r = start(sphlume, '<Wall name="w"><Tank min="0, 0" max="1, 0.4" open="top"/></Wall>').frame("w")["r"]
    assert len(r) == 56 * 23 - 50 * 20
    assert (*r.min(axis=0)[:2], *r.max(axis=0)[:2]) == pytest.approx((-0.05, -0.05, 1.05, 0.39))
