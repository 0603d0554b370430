"""The error bar of one figure, from its values at three spacings: Roache's grid convergence index (GCI).

The observed order, the extrapolation and the index are those of Celik et al. (2008), J. Fluids Eng. 130,
078001. As there, 1 is the finest spacing and 3 the coarsest. docs/converge.md has the rules for the rest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.optimize import brentq

# That of SPH's smoothing. Walls, free surfaces and disorder lower it, and nothing raises it.
FORMAL_ORDER = 2.0
# The observed orders that are believed. Below, the index grows without bound. Above, errors cancel by chance.
LOWEST_ORDER, HIGHEST_ORDER = 0.5, 1.1 * FORMAL_ORDER
# Roache's factors of safety: where three spacings bear an order out, and where they do not.
SAFETY, WIDE_SAFETY = 1.25, 3.0
# Sphlume's own rule: a figure with no trend still gets a bar, if that is under this part of its signal.
FLAT = 0.01
# Likewise for one whose differences change sign, if its noise is not known.
UNKNOWN_NOISE = 0.1


@dataclass(frozen=True)
class Estimate:
    """`error` is the half-width of the bar round the finest value. What cannot be told is NaN."""

    verdict: str
    error: float = math.nan
    order: float = math.nan
    extrapolated: float = math.nan


VERDICTS = {
    "converges": "The differences shrink at a plausible order. The bar is at least the GCI.",
    "order too high": "Errors cancel, and so shrink faster than SPH's can. The bar is three times the range.",
    "oscillates": "The differences change sign, and shrink or are small. The bar is three times the range.",
    "within scatter": "The runs differ by no more than their noise. A longer window narrows a mean's bar.",
    "flat": "There is no trend, but three times the range is under 1 % of the signal. That is the bar.",
    "within rounding": "The runs agree to the precision of their numbers.",
    "does not converge": "The differences grow, or hardly shrink. There is no bar: try finer spacings.",
    "not finite": "A run has values that are infinite or NaN in the window.",
}


def observed_order(r21: float, r32: float, shrinkage: float) -> float:
    """The p for which an error of C h^p gives `shrinkage`, which is e32 / e21 and positive.

    This is Celik's equation without its absolute value, so a figure that diverges has a negative order.
    """

    def excess(p: float) -> float:
        if p == 0:
            return math.log(math.log(r32) / math.log(r21) / shrinkage)
        return math.log(r21**p * math.expm1(p * math.log(r32)) / math.expm1(p * math.log(r21)) / shrinkage)

    bound = 50.0  # Far past any order that means something, and short of overflow.
    if excess(-bound) * excess(bound) > 0:
        return math.copysign(math.inf, -excess(0))
    return float(brentq(excess, -bound, bound))


def estimate(
    spacings: Sequence[float],
    values: Sequence[float],
    *,
    scatter: float = 0,
    may_jitter: bool = False,
    scale: float = 0,
    rounding: float = 0,
) -> Estimate:
    """Takes both with the finest first.

    `scatter` is how far noise may move one value, and is added to the bar. `may_jitter` says that there can
    be noise whose size is not known. `scale` is the size of the signal, by which a figure near zero is
    judged. `rounding` is the part of that size that rounding may take.
    """
    if not all(map(math.isfinite, [*values, scatter])):
        return Estimate("not finite")
    r21, r32 = spacings[1] / spacings[0], spacings[2] / spacings[1]
    e21, e32 = values[1] - values[0], values[2] - values[1]
    data_range = max(values) - min(values)
    scale = max(scale, abs(values[0]))

    if data_range <= rounding * scale:
        return Estimate("within rounding", rounding * scale + scatter)
    # The difference of two noisy values has sqrt(2) times the scatter of one.
    if max(abs(e21), abs(e32)) <= math.sqrt(2) * scatter:
        return Estimate("within scatter", data_range + scatter)

    range_bar = WIDE_SAFETY * data_range + scatter
    order = math.nan
    if e21 == 0 or e32 / e21 > 0:
        order = observed_order(r21, r32, e32 / e21) if e21 else math.inf
        if order > HIGHEST_ORDER:
            return Estimate("order too high", range_bar, order)
        if order >= LOWEST_ORDER:
            correction = -e21 / (r21 ** min(order, FORMAL_ORDER) - 1)
            # Sphlume's own floor. Walls add an error of first order, which three spacings can hide behind one
            # of second order, and which is all that is left at finer ones. This bounds any sum of the two
            # with one sign.
            first_order_error = abs(e21) / (r21 - 1)
            error = max(SAFETY * abs(correction), first_order_error)
            return Estimate("converges", error + scatter, order, values[0] + correction)
    elif abs(e21) < abs(e32) or (may_jitter and range_bar < UNKNOWN_NOISE * scale):
        return Estimate("oscillates", range_bar)
    if range_bar < FLAT * scale:
        return Estimate("flat", range_bar, order)
    return Estimate("does not converge", order=order)
