"""Each term of the model against its equation in the manual, summed over all pairs in NumPy."""

import numpy as np
import pytest

from disturbed_block import C0, RHO0, ROUGHNESS, SPACING, Block, apply, difference, dot, times, unit


def pressure_terms(block):
    early, pairs = block.early, block.forces
    p_sum = early.p[:, None] + early.p[None]
    head = np.maximum(early.p[None], np.abs(early.p)[:, None] - RHO0 * dot(block.g, pairs.r))
    wetness = np.clip(head / (RHO0 * 9.81 * SPACING) + 0.5, 1 - early.near_air[:, None], 1)
    pushing = wetness * np.where(p_sum > 0, p_sum, early.interior[:, None] * p_sum)
    control = early.interior * np.clip(
        (0.25 - early.wall_fraction + 1.6 * SPACING * np.linalg.norm(early.wall_grad_C, axis=1)) / 0.15, 0, 1
    )
    return {
        "fluid": times(pairs.VF * p_sum, block.corrected(pairs.r)).sum(axis=1),
        "wall": times(pairs.wall_VF * pushing, block.corrected(pairs.r)).sum(axis=1),
        "tension": times(
            -2 * control * np.minimum(early.p, 0), times(pairs.VF + pairs.wall_VF, pairs.r).sum(axis=1)
        ),
    }


def friction_terms(block, parts):
    early, pairs, d = block.early, block.forces, block.d
    lagging = pairs.u - difference(early.lead)
    terms = {
        "eddy": block.along(pairs, (d + 2) * pairs.VF * (early.eddy[:, None] + early.eddy[None]), pairs.u),
        "wall": block.along(pairs, 2 * (d + 2) * early.wall_nu[:, None] * pairs.wall_VF, lagging),
    }
    if "riemann" in parts:
        closing = np.maximum(-dot(lagging, unit(pairs.r)), 0)
        terms["riemann"] = -times(pairs.VF * np.minimum(3 * closing, C0) * closing, pairs.r).sum(axis=1)
    else:
        damped = pairs.u if 'damping="monaghan"' in parts else difference(early.u_fine)
        terms["damping"] = block.along(
            pairs, (0.02 * block.h * C0 - 2 * (d + 2) * block.nu) * pairs.VF, damped
        )
    viscous = 2 * block.nu * pairs.VF
    if 'viscosity="monaghan"' in parts:
        terms["monaghan"] = block.along(pairs, (d + 2) * viscous, lagging)
    elif "morris" in parts:
        terms["morris"] = times(viscous, pairs.u).sum(axis=1)
    else:
        transposed = (early.transposed_grad_u[:, None] + early.transposed_grad_u[None]) / 2
        terms["morris"] = times(viscous, lagging).sum(axis=1)
        terms["transposed"] = times(viscous, apply(transposed, pairs.r)).sum(axis=1)
    return terms


def convergence_terms(block):
    early, pairs, fluid = block.early, block.flow, block.fluid
    gradient = times(pairs.wall_VF, block.corrected(pairs.r)) * fluid[:, None, None]
    normal = unit(early.wall_grad_C)
    sliding = times(1 - early.interior, block.late.u - times(dot(block.late.u, normal), normal))
    weight = block.forces.W * fluid[:, None] * ~fluid
    handed_back = dot(pairs.u, gradient).sum(axis=0) - dot(sliding[:, None], gradient.sum(axis=0))
    direct, mirrored = (
        dot(pairs.u, gradient).sum(axis=1),
        (weight / (weight.sum(axis=0) + 1e-300) * handed_back).sum(axis=1),
    )
    is_apart = np.clip((-dot(early.grad_C, normal) * SPACING - 0.005) / 0.02, 0, 1)
    is_apart *= np.clip((1 - early.kernel_support) / 0.05, 0, 1) * (early.p > 0)
    terms = {
        "fluid": (pairs.VF * dot(pairs.u, block.corrected(pairs.r))).sum(axis=1),
        "wall": direct,
        "wall's own": mirrored,
        "void": -is_apart * np.maximum(direct + mirrored, 0),
    }
    return {name: term / (1 + 2 * early.wall_fraction) for name, term in terms.items()}


def diffusion_term(block, parts):
    early, pairs = block.early, block.flow
    jump = difference(early.p)
    unexplained = jump - dot(early.grad_p[:, None] + early.grad_p[None], block.forces.r) / 2
    weight = pairs.VF / (C0 * (1 + 2 * early.wall_fraction[:, None]))
    if "riemann" in parts:
        limited = np.clip(unexplained, np.minimum(jump, 0), np.maximum(jump, 0))
        return (weight * np.linalg.norm(pairs.r, axis=2) * limited).sum(axis=1)
    if "fourtakas" in parts or "molteni" in parts:
        unexplained = jump - ("fourtakas" in parts) * RHO0 * dot(block.g, block.forces.r)
    return 2 * 0.1 * block.h * (weight * unexplained).sum(axis=1)


@pytest.mark.parametrize(
    ("dims", "parts"),
    [
        (2, ""),
        (3, 'correction="1"'),
        (2, 'scheme="riemann" viscosity="morris"'),
        (2, 'diffusion="fourtakas" damping="monaghan" viscosity="monaghan"'),
        (2, 'diffusion="molteni"'),
    ],
)
def test_the_rates_are_the_sums_of_their_terms(tmp_path, dims, parts):
    block = Block(tmp_path, parts, dims, nu=1.2e-4)
    early, late = block.early, block.late
    block.assert_sum(early.grad_p, pressure_terms(block))
    block.assert_sum(early.dudt - block.g + early.grad_p / RHO0, friction_terms(block, parts))
    block.assert_sum(late.convergence, convergence_terms(block))
    pace = late.interior * np.minimum(block.strain(), 0.025 / block.dt)
    density_terms = {
        "diffusion": diffusion_term(block, parts),
        "shifting": late.interior * 2 * RHO0 * dot(late.dr, early.grad_C) / block.dt,
        "volume": 0.1 * pace * (RHO0 * early.kernel_support / (0.995 if dims == 3 else 1) - late.rho),
    }
    block.assert_sum(late.drhodt - RHO0 * late.convergence, density_terms)


@pytest.fixture(scope="module")
def block(tmp_path_factory):
    return Block(tmp_path_factory.mktemp("block"), 'correction="1"')


def test_a_wall_has_the_mean_pressure_of_the_fluid_carried_to_its_place(block):
    pairs, weight = block.forces, block.forces.W * block.fluid
    share = weight / (weight.sum(axis=1, keepdims=True) + 1e-300)
    terms = {"mean": share @ block.early.p, "weight": RHO0 * (share * dot(block.g, pairs.r)).sum(axis=1)}
    block.assert_sum(block.early.p, terms, ~block.fluid & (weight.sum(axis=1) > 1e-3))


def test_the_equation_of_state_and_what_a_free_surface_bears(block):
    early, late, end, dt = block.early, block.late, block.end, block.dt
    settling_time = 0.5 * 10 * block.h / C0
    gains = {"gain": dt * late.drhodt, "settling": -dt * early.rho_recent / settling_time}
    deep = block.fluid & (late.interior == 1)
    block.assert_sum(end.rho_recent - early.rho_recent, gains, deep)
    terms = {
        "elastic": C0**2 * (end.rho - RHO0),
        "stiffening": C0**2 * 0.5 * end.rho_recent,
        "bulk": 0.5 * block.h * C0 * RHO0 * late.convergence,
    }
    block.assert_sum(end.p, terms, deep)

    exposed = block.fluid & (early.kernel_support < 0.7) & (early.wall_fraction == 0)
    layer = block.fluid & (early.kernel_support > 0.9) & (late.interior == 0) & (early.wall_fraction == 0)
    strength = RHO0 * (C0 / 10) ** 2
    assert (end.p[exposed].min(), end.p[layer].min()) == pytest.approx(
        (-0.1 * strength, -0.3 * strength), rel=0.01
    )
    assert end.p[exposed].max() == pytest.approx(0.5 * strength, rel=0.01)
    assert end.p[block.fluid & (late.interior == 0) & (early.wall_fraction > 0.05)].min() == pytest.approx(
        0, abs=1
    )


def test_the_eddy_viscosity_and_the_fine_velocity(block):
    late, pairs = block.late, block.flow
    breaking = np.sqrt(1 + np.minimum(30 * block.strain() * block.h / (C0 / 10), 8))
    length = np.minimum(0.12 * 2 * block.h * breaking, 0.41 * late.layer_distance)
    eddy = np.minimum(
        np.maximum(length**2 * block.strain() - breaking**2 * block.nu, late.layer_eddy), 0.04 * block.h * C0
    )
    away = block.fluid & (block.early.r[:, 1] > 4 * SPACING)
    block.assert_sum(late.eddy, {"eddy": eddy}, away)
    block.assert_sum(late.u_fine, {"fine": -block.along(pairs, block.h**2 * pairs.VF, pairs.u)}, away)


def test_the_viscosity_at_a_wall_bears_the_greater_of_a_laminar_and_a_turbulent_layers_stress(tmp_path):
    block = Block(tmp_path, 'most_laminar="1.5e-5"')
    y, speed = block.early.r[:, 1], np.linalg.norm(block.late.u, axis=1)
    beside = block.fluid & (y < SPACING) & (speed > 0.3)
    y, speed = y[beside], speed[beside]
    u_tau = block.late.wall_eddy[beside] / (0.41 * y)
    roughness_length = ROUGHNESS / 30 + 0.11 * block.nu / u_tau
    assert u_tau / 0.41 * np.log(1 + y / roughness_length) == pytest.approx(speed, rel=0.01)
    turbulent = u_tau**2 * y / speed
    assert turbulent.min() < 1.5e-5 < turbulent.max()
    wall_nu = np.maximum(turbulent, 1.5e-5) * (1 + 0.65 * SPACING / y)
    assert block.late.wall_nu[beside] == pytest.approx(wall_nu, rel=0.01)


def test_the_correction_is_the_inverse_of_the_kernels_moment_with_a_determinant_of_one(block):
    pairs = block.flow
    moment = -np.einsum("ij,ija,ijb->iab", pairs.VF + pairs.wall_VF, pairs.r, pairs.r)
    size = np.linalg.det(moment)
    wanted = np.sqrt(size)[:, None, None] * np.linalg.inv(moment) - np.eye(2)
    # In three steps no vorticity has lasted, so it fades only towards the free surface.
    wanted *= block.late.interior[:, None, None]
    block.assert_sum(block.late.correction_matrix, {"inverse": wanted}, block.fluid & (size > 0.61))


def test_shifting_moves_particles_from_where_they_crowd(block):
    early, pairs = block.early, block.flow
    strain = np.minimum(block.strain(), 0.025 / block.dt)
    pace = block.late.interior * strain
    freedom = 1 / (1 + np.maximum(early.p, 0) / (RHO0 * (5 * block.h * pace) ** 2 + 1e-20))
    overlap = times(np.maximum(1 - np.linalg.norm(pairs.r, axis=2) / SPACING, 0), pairs.r).sum(axis=1)
    drift = 0.02 * SPACING * (np.arange(len(pace)) ** 2 % 251 / 250 - 0.5)
    terms = {
        "crowding": times(-(block.h**2) * pace, early.grad_C),
        "pairs": times(1.5 * freedom * pace, overlap),
        "drift": np.outer(freedom * pace * drift, [1, 1]),
        "pairs at the surface": times(0.075 * (strain - pace), overlap),
    }
    block.assert_sum(block.late.dr / (8 * block.dt), terms)


def test_the_boundary_layers_viscosity_follows_spalart_and_allmaras(block):
    pairs, old = block.pairs(block.end.r, block.end.u), block.late.layer_eddy
    diffusion = -pairs.VF * (0.378 * old[:, None] + 1.622 * old[None]) * 1.5
    basis = np.einsum("ij,ija,ijb->iab", -pairs.VF, pairs.r, pairs.r) + 0.003 * np.eye(2)
    A = np.einsum("ij,ija,ijb->iab", -pairs.VF, pairs.u, pairs.r) @ np.linalg.inv(basis)
    S = np.minimum(*(np.linalg.norm(A + sign * A.swapaxes(1, 2), axis=(1, 2)) for sign in (1, -1))) / np.sqrt(
        2
    )
    apart = np.linalg.norm(pairs.r, axis=2)
    ways = np.where(pairs.VF < 0, block.late.layer_distance + apart, np.inf)
    d = np.minimum(ways.min(axis=1), block.late.layer_distance + 2 * block.h)
    r = np.minimum(old / (S * (0.41 * d) ** 2 + 1e-30), 3)
    g = r + 0.3 * (r**6 - r)
    new = block.end.layer_eddy
    terms = {
        "production": 0.1355 * S * old,
        "diffusion": diffusion @ old - diffusion.sum(axis=1) * new,
        "destruction": -(0.1355 / 0.41**2 + 1.622 * 1.5)
        * g
        * (65 / (g**6 + 64)) ** (1 / 6)
        * old
        / d**2
        * new,
    }
    where = block.fluid & (old > 0)
    change = (new - old) / block.dt
    assert change[where] == pytest.approx(sum(terms.values())[where], abs=2e-3 * np.abs(change[where]).max())
    assert min(np.abs(term[where]).max() for term in terms.values()) > 1e-2 * np.abs(change[where]).max()


def test_a_drop_too_soft_to_bear_its_weight_rests_on_the_contact_which_bears_it(sphlume):
    results = sphlume.run("""<Case dims="2" spacing="0.01">
      <Fluid name="drop" density="1000" sound_speed="1"><Box min="0, 0" max="0.01, 0.01"/></Fluid>
      <Wall name="bed"><Box min="-0.1, -0.05" max="0.1, 0"/></Wall>
      <Probes><Force name="load" on="bed"/></Probes><Time end="2"/></Case>""")
    assert results.totals["min.y"].min() == pytest.approx(0.15 * 0.01, rel=0.1)
    assert results.probes["load.y"][-50:].mean() == pytest.approx(-0.1 * 9.81, rel=0.01)


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("kernel", ["wendland2", "wendland4", "cubic", "quintic"])
def test_a_kernel_has_an_integral_of_one_and_its_gradient_is_its_slope(sphlume, kernel, dims):
    np.savetxt(
        sphlume.folder / "line.csv",
        np.outer(np.arange(400), [1] + [0] * (dims - 1)),
        delimiter=",",
        header=",".join("xyz"[:dims]),
        comments="",
    )
    line = sphlume.run(f"""<Case dims="{dims}" spacing="1" gravity="0"><Model kernel="{kernel}"/>
      <Fluid name="line" density="1" sound_speed="1"><Particles file="line.csv"/></Fluid>
      <Variables><Field name="x" value="r.x / 360 * model.support"/>
        <Field name="w" value="model.W(x)"/><Field name="slope" value="model.F(x) * x"/></Variables>
      <Time steps="0"/></Case>""").frame("line")
    x, w, slope = (line[name].astype(float) for name in ("x", "w", "slope"))
    assert np.trapz(w * 2 * (dims - 1) * np.pi * x ** (dims - 1), x) == pytest.approx(1, abs=1e-4)
    assert slope[1:] == pytest.approx(np.gradient(w, x)[1:], abs=1e-3 * np.abs(slope).max())
    assert not w[361:].any()
