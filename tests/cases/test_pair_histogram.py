"""`pair-histogram` against a count over all pairs in NumPy."""

import numpy as np
import pytest
from scipy.spatial import cKDTree

from harness import EXAMPLES, assert_same_bits, cloud_case, tank_case
from results import read_table


def histogram(attributes, axes=""):
    return f'<Tool name="pairs" type="pair-histogram" file="pairs.csv" {attributes}>{axes}</Tool>'


def table_of(results):
    return read_table(results.folder / "pairs.csv")


def assert_matches(table, values, edges, weights):
    """A pair within rounding of an edge may be in either bin."""
    values = np.column_stack(values)
    doubtful = np.zeros(len(values), dtype=bool)
    for column, own in zip(values.T, edges, strict=True):
        doubtful |= np.abs(column[:, None] - own).min(axis=1) < 1e-6
    counts = np.histogramdd(values, edges)[0].ravel()
    sums = np.histogramdd(values, edges, weights=weights)[0].ravel()
    assert counts.sum() > 100 * doubtful.sum()
    assert np.abs(table["count"] - counts).sum() <= 2 * doubtful.sum()
    same = table["count"] == counts
    assert table["sum"][same] == pytest.approx(sums[same], abs=1e-6 * np.abs(weights).max() * counts.max())


@pytest.mark.parametrize(("reach", "periods"), [(0.15, ""), (2, ""), (0.15, "xyz"), (0.9, "xz")])
def test_pairs_of_one_set_count_once_at_their_nearest_image(sphlume, path, reach, periods):
    r, w = sphlume.write_cloud()
    extra = "".join(f'<Periodic axis="{axis}" min="0" max="1"/>' for axis in periods)
    case = cloud_case(histogram(f'max="{reach}" bins="10" weight="w_i * w_j"'), extra=extra)
    table = table_of(sphlume.run(case, path))
    i, j = np.triu_indices(len(r), 1)
    apart = r[i] - r[j]
    apart -= np.round(apart) * [axis in periods for axis in "xyz"]
    edges = np.linspace(0, reach, 11)
    assert list(table) == ["r_min", "r_max", "count", "sum"]
    assert table["r_max"] == pytest.approx(edges[1:])
    assert_matches(table, [np.linalg.norm(apart, axis=1)], [edges], w[i] * w[j])


def test_pairs_between_two_sets_in_logarithmic_bins(sphlume, path):
    (a, w_a), (b, w_b) = sphlume.write_cloud(300, dims=2), sphlume.write_cloud(411, "b.csv", 2, dims=2)
    tool = histogram('on="b" from="cloud" min="0.01" max="0.5" bins="7" scale="log" weight="w_i + 3 * w_j"')
    case = cloud_case(tool, extra='<Particles name="b" file="b.csv"/>', dims=2)
    distances = np.linalg.norm(b[:, None] - a, axis=2).ravel()
    weights = (w_b[:, None] + 3 * w_a).ravel()
    assert_matches(table_of(sphlume.run(case, path)), [distances], [np.geomspace(0.01, 0.5, 8)], weights)


@pytest.mark.parametrize("bins", [4, 40])
def test_three_formulas_bin_a_pair_whose_i_has_the_lower_id(sphlume, path, bins):
    r, w = sphlume.write_cloud(400)
    axes = f"""<Axis name="rise" value="r_ij.z" min="-0.4" max="0.4" bins="{bins}"/>
      <Axis name="across" value="hypot(r_ij.x, r_ij.y)" min="0" max="0.4" bins="{bins}"/>
      <Axis name="w" value="w_j" min="-1" max="2" bins="3"/>"""
    table = table_of(sphlume.run(cloud_case(histogram('within="0.6" weight="w_i"', axes)), path))
    i, j = np.triu_indices(len(r), 1)
    x, y, z = (r[i] - r[j]).T
    edges = [np.linspace(-0.4, 0.4, bins + 1), np.linspace(0, 0.4, bins + 1), np.linspace(-1, 2, 4)]
    assert_matches(table, [z, np.hypot(x, y), w[j]], edges, w[i])


@pytest.mark.parametrize("loops", ["cpu", "gpu"])
def test_batches_leave_no_pair_out(sphlume, loops):
    count = 17_000
    r, _ = sphlume.write_cloud(count)
    table = table_of(sphlume.run(cloud_case(histogram('max="1.8" bins="18"')), "--loops", loops))
    assert table["count"].sum() == count * (count - 1) // 2
    assert table["count"][0] == pytest.approx(len(cKDTree(r).query_pairs(0.1)), abs=3)


def test_counts_go_past_32_bits(sphlume):
    count = 93_000
    sphlume.write_cloud(count, dims=2)
    table = table_of(sphlume.run(cloud_case(histogram('max="2" bins="1"'), dims=2)))
    assert table["count"][0] == count * (count - 1) // 2 > 2**32


def test_runs_add_up_and_reach_arrays(sphlume):
    r, _ = sphlume.write_cloud(100)
    variables = '<Variable name="n" type="ulong*" length="2"/><Variable name="all" type="ulong"/>'
    tools = histogram('max="2" bins="2" accumulate="true" counts="n"')
    tools += '<Tool name="sum" type="reduction" in="n" out="all" op="sum"/>'
    results = sphlume.run(cloud_case(tools, variables, '<Column value="all"/>', steps=3))
    assert results.probes["all"][-1] == table_of(results)["count"].sum() == 3 * len(r) * (len(r) - 1) / 2


def test_a_histogram_does_not_change_the_flow(sphlume):
    time = '<Time steps="40"/>'
    tool = "<Tools>" + histogram('on="water" max="0.2" bins="5"') + "</Tools>"
    assert_same_bits(*(sphlume.run(tank_case(extra, time)).frame("water") for extra in ("", tool)))


def test_the_example_finds_a_hard_core_and_no_order_far_off(sphlume):
    table = read_table(sphlume.run(EXAMPLES / "rdf/rdf.xml").folder / "rdf.csv")
    assert table["sum"][table["r_max"] < 0.005].max() < 0.2
    assert table["sum"][table["r_min"] > 0.1].mean() == pytest.approx(1, abs=0.03)
