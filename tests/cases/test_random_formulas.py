"""Seeded random formulas have the same value on the host and on the device."""

import random

import numpy as np
import pytest

from harness import bare_case

# N is a number, V a vector, M a matrix, K a whole number and C a condition. Each rule keeps its result
# finite, and none lets rounding decide a branch: those go by whole numbers.
RULES = {
    "N": "(N + N); (N - N); (N * N); (-N); (N / (1 + N^2)); N^2; N^3; (1 + abs(N))^-2; "
    "pow(1.5 + sin(N), cos(N)); sqrt(1 + abs(N)); cbrt(1 + N^2); exp(sin(N)); log(1 + N^2); "
    "log10(2 + sin(N)); erf(N); tan(sin(N)); tanh(N); asin(sin(N) / 2); acos(cos(N) / 2); atan(N); "
    "atan2(N, 1 + N^2); sinh(cos(N)); cosh(sin(N)); hypot(N, N); min(N, N); max(N, N, N); "
    "clamp(N, -1, 0.5); mix(N, N, N); (C ? N : N); dot(V, V); length(V); V.x; V.y; M.xy; M.yx; "
    "trace(M); det(M); dot(M, M); (K / 4); floor(K / 4); ceil(K / 4); round(K / 4); sign(K); "
    "((K / 4) % 1.5); length(cross(V, V))",
    "V": "(V + V); (V - V); (N * V); (V / (2 + cos(N))); vec(N); (M * V); (V * M); abs(V); sin(V); "
    "max(V, V); normalize(vec(3) + sin(V)); (C ? V : V); (C ? V : 0); mix(V, V, N)",
    "M": "(M + M); (M * M); (N * M); outer(V, V); mat(N); transpose(M); inverse(mat(4) + sin(M))",
    "K": "(K + K); (K - K); (K * K); (K % 5); (K % -3); (-K); min(K, K); max(K, K); (C ? K : K)",
    "C": "(K > K); (K >= K); (K == K); (K != K); (C and C); (C or C); (not C)",
}
LEAVES = {
    "N": ["a", "b", "a", "b", "0", "1", "-1", "0.37", "pi"],
    "V": ["v", "w", "g"],
    "M": ["outer(v, w)", "mat(a)"],
    "K": ["k", "k", "2", "-7", "0"],
    "C": ["(k > 0)", "(k % 2 == 0)", "true", "false"],
}
INPUTS = """<Field name="a" value="2 * sin(7 * id)"/><Field name="b" value="cos(3 * id)"/>
  <Field name="k" type="int" value="id % 19 - 9"/>
  <Field name="v" type="vec" value="sin(9 * r + vec(a))"/>
  <Field name="w" type="vec" value="cos(5 * r) - v"/>"""


def draw(kind, depth, chance):
    if depth == 0:
        return f"({chance.choice(LEAVES[kind])})"
    rule = chance.choice(RULES[kind].split("; "))
    return "(" + "".join(draw(c, chance.randrange(depth), chance) if c in RULES else c for c in rule) + ")"


@pytest.mark.parametrize(("dims", "precision", "tolerance"), [(2, "single", 2e-4), (3, "double", 1e-12)])
def test_the_device_agrees_with_the_host(sphlume, path, dims, precision, tolerance):
    chance = random.Random(f"{path} {dims}")
    formulas = [draw("N", 5, chance) for _ in range(60)]
    fields = "".join(
        f'<Field name="host{n}" value="{f}"/><Field name="device{n}"/>' for n, f in enumerate(formulas)
    )
    statements = "".join(f"device{n} = {formula};" for n, formula in enumerate(formulas))
    case = bare_case(INPUTS + fields, f'<Tool name="all" type="each">{statements}</Tool>', dims=dims)
    found = sphlume.run(case.replace("<Case ", f'<Case precision="{precision}" '), path).frame("block")
    assert sum(np.ptp(found[f"host{n}"]) > 0 for n in range(len(formulas))) > 30
    for n, formula in enumerate(formulas):
        host = found[f"host{n}"]
        assert np.abs(found[f"device{n}"] - host).max() <= tolerance * max(1, np.abs(host).max()), formula
