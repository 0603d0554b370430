// The lists, and the search through cells that is their plain twin, against brute force.
#include "neighbours/neighbours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/files.hpp"
#include "on_device.hpp"
#include "primitives/plain.hpp"

namespace sphlume {
namespace {

/// Both count how often they come upon each pair (i, j).
constexpr const char* visits_source = R"(
KERNEL by_lists(uint count, __global uchar* visits, LIST_PARAMETERS) {
  FOR_ITEMS (cluster, first, end) {
    for (uint family = 0; family < FAMILIES; ++family) {
      const uint length = ((__global const ushort*)(headers + cluster))[family];
      for (uint i = cluster_starts[cluster]; i < cluster_starts[cluster + 1]; ++i) {
        ListPart part = part_of(lists, headers[cluster], family);
        uint slots[ROUND];
        for (uint k = 0; k < length; ++k) {
          if (k % ROUND == 0) vstore8(read_slots(&part, k / ROUND), 0, slots);
          ++visits[i * count + slots[k % ROUND]];
        }
      }
    }
  }
}
KERNEL by_cells(uint count, __global uchar* visits, CELL_PARAMETERS) {
  FOR_ITEMS (i, 0, count) {
    for (uint family = 0; family < FAMILIES; ++family) {
      FOR_COLUMNS (search, &grid, spatial(listed[i]), spatial(listed[i])) {
        const uint2 slots = slots_in_column(&grid, &search, family, column_starts, bins);
        for (uint j = slots.x; j < slots.y; ++j) ++visits[i * count + j];
      }
    }
  }
})";

using Stored = std::array<std::int32_t, 3>;

SearchSpec unit_box(int dims, const Periods& periods, double room) {
  SearchSpec spec{.dims = dims, .spacing = dims == 2 ? 0.025 : 0.07, .most_patches = 1000};
  spec.domain = {{0, 0, 0}, {1, 1, dims == 2 ? 0.0 : 1.0}};
  spec.filled = spec.extent = spec.domain;
  for (double& side : spec.extent.max) side *= room;
  spec.frame = PositionFrame::around(spec.extent, periods);
  spec.support = 3 * spec.spacing;
  spec.skin = 0.1 * spec.support;
  for (auto& row : spec.wanted) row.fill(true);
  return spec;
}

/// Particles on the host and on the device, with their neighbours. The first two thirds are fluid.
class Cloud {
 public:
  Cloud(Device& device, int dims, const Periods& periods = {}, double room = 1)
      : Cloud(device, unit_box(dims, periods, room)) {}
  Cloud(Device& device, const SearchSpec& search)
      : spec(search),
        device_(device),
        neighbours_(device, spec),
        program_(device.build(
            grid_source(spec) + read_resource("kernels/list_format.cl") +
                read_resource("kernels/formulas.cl") + visits_source,
            {fmt::format("DIMS={}", spec.dims), fmt::format("LANES={}", Neighbours::lanes_for(device)),
             "NON_FINITE_SLOT=0", "GROUPS_DONE=0", "DOUBLE=0"})) {}

  SearchSpec spec;
  std::vector<Stored> points;
  FamilyStarts starts;

  void start(const std::vector<Stored>& at) {
    points = at;
    const auto count = static_cast<std::uint32_t>(at.size());
    starts = {{0, count - count / 3, count, count}};
    rebuild();
  }

  void rebuild() {
    const auto [order, sorted_starts] = neighbours_.bin(on_device());
    points = plain::gather(points, device_.download<std::uint32_t>(order.indices, order.count));
    starts = sorted_starts;
    neighbours_.make_lists(on_device(), order.count);
    points.resize(starts.end());
  }

  Drift drift() {
    const Buffer measured = device_.upload(std::vector<Drift>(1));
    neighbours_.measure(on_device(), measured);
    return device_.download<Drift>(measured, 1).front();
  }

  /// Renews the lists as a run does, so many steps after the last time. Returns the patches' shares.
  std::vector<std::uint8_t> refit(size_t steps) {
    neighbours_.fit_skin(on_device(), drift(), steps, points.size());
    rebuild();
    return neighbours_.patches().shares();
  }

  bool still_complete() { return neighbours_.still_complete(drift()); }

  /// Each pair within the support is visited once, and no other more often. Returns the number of those.
  size_t expect_complete() {
    const auto count = static_cast<std::uint32_t>(points.size());
    const Buffer listed = device_.upload(std::vector<std::uint8_t>(size_t{count} * count));
    const Buffer searched = device_.upload(std::vector<std::uint8_t>(size_t{count} * count));
    for (const Neighbours::Page& page : neighbours_.pages()) {
      neighbours_.bind_lists(program_.at("by_lists").with(count, listed), page);
      device_.launch_items(program_.at("by_lists"), count);
    }
    neighbours_.bind_cells(program_.at("by_cells").with(count, searched));
    device_.launch_items(program_.at("by_cells"), count);

    size_t near_pairs = 0;
    for (const Buffer& buffer : {listed, searched}) {
      const auto visits = device_.download<std::uint8_t>(buffer, buffer.bytes());
      size_t wrong = 0;
      near_pairs = 0;
      for (size_t k = 0; k < visits.size(); ++k) {
        const bool near = distance(points[k / count], points[k % count]) <= spec.support;
        near_pairs += near ? 1 : 0;
        wrong += visits[k] > 1 || (near && visits[k] == 0) ? 1 : 0;
      }
      EXPECT_EQ(wrong, 0) << count << " particles in " << spec.dims << "D";
    }
    return near_pairs;
  }

 private:
  [[nodiscard]] double distance(const Stored& a, const Stored& b) const {
    const auto apart = [&](int axis) {
      const double plain = 1.0 * a[axis] - b[axis];
      return spec.frame.period[axis] == 0 ? plain : std::remainder(plain, spec.frame.period[axis]);
    };
    return spec.frame.quantum * std::hypot(apart(0), apart(1), apart(2));
  }

  Points on_device() {
    const size_t words = spec.dims == 2 ? 2 : 4;
    std::vector<std::int32_t> positions((points.size() + position_padding) * words);
    for (size_t k = 0; k < points.size(); ++k)
      std::copy_n(points[k].begin(), spec.dims, &positions[k * words]);
    return {device_.upload(positions), device_.upload(std::vector<SetNumber>(points.size())), starts};
  }

  Device& device_;
  Neighbours neighbours_;
  Program program_;
};

class Search : public OnDevice {
 protected:
  std::vector<Stored> scatter(const SearchSpec& spec, size_t count, double low, double high) {
    std::vector<Stored> points(count);
    for (int axis = 0; axis < spec.dims; ++axis) {
      const std::vector<double> along = draw(count, low, high);
      for (size_t k = 0; k < count; ++k) points[k][axis] = spec.frame.place(along[k], axis);
    }
    return points;
  }
};

TEST_P(Search, FindsEveryPairAmongAnyNumberOfParticles) {
  for (const int dims : {2, 3}) {
    Cloud cloud(device, dims);
    for (const size_t count : {0, 1, 2, 7, 17, 255, 1999}) {
      cloud.start(scatter(cloud.spec, count, 0, 1));
      ASSERT_EQ(cloud.points.size(), count);
      EXPECT_GE(cloud.expect_complete(), count < 255 ? count : 2 * count);
    }
  }
}

TEST_P(Search, FindsEveryPairInASpaceWhoseKeysNeedOver32Bits) {
  Cloud cloud(device, 2, {}, 5000);
  ASSERT_GT(Grid(cloud.spec, Neighbours::lanes_for(device)).key_bits(), 32);
  cloud.start(scatter(cloud.spec, 900, 0.01, 0.99));
  ASSERT_EQ(cloud.points.size(), 900);
  EXPECT_GT(cloud.expect_complete(), 9000);
}

TEST_P(Search, TakesAllParticlesInOneCellOrAtOnePoint) {
  for (const int dims : {2, 3}) {
    Cloud cloud(device, dims);
    for (const double width : {1e-3, 0.0}) {
      cloud.start(scatter(cloud.spec, 601, 0.51, 0.51 + width));
      EXPECT_EQ(cloud.expect_complete(), 601 * 601);
    }
  }
}

TEST_P(Search, TakesParticlesOnTheFacesOfCellsAndJustASupportApart) {
  for (const int dims : {2, 3}) {
    Cloud cloud(device, dims);
    const Grid grid(cloud.spec, Neighbours::lanes_for(device));
    const auto support = static_cast<std::int32_t>(cloud.spec.support / cloud.spec.frame.quantum);
    std::vector<Stored> points;
    for (Stored point : scatter(cloud.spec, 700, 0.4, 0.75)) {
      for (int axis = 0; axis < dims; ++axis) {
        const auto pitch = static_cast<std::int32_t>(axis == 0 ? grid.bin : grid.width);
        point[axis] -= (point[axis] - grid.low[axis]) % pitch + static_cast<int>(random() % 2);
      }
      points.push_back(point);
      point[random() % dims] += random() % 2 == 0 ? support : -support;
      points.push_back(point);
    }
    points.insert(points.end(), {grid.low, grid.high});
    cloud.start(points);
    ASSERT_EQ(cloud.points.size(), points.size());
    cloud.expect_complete();
  }
}

TEST_P(Search, DropsFluidThatIsOutsideTheDomainAndStillFindsSolidsThere) {
  for (const int dims : {2, 3}) {
    Cloud cloud(device, dims);
    const Grid grid(cloud.spec, Neighbours::lanes_for(device));
    const std::vector<Stored> points = scatter(cloud.spec, 1500, -0.3, 1.3);
    const auto inside = std::count_if(points.begin(), points.begin() + 1000, [&](const Stored& p) {
      return std::ranges::equal(grid.keep_low, p, std::less_equal()) &&
             std::ranges::equal(p, grid.keep_high, std::less_equal());
    });
    cloud.start(points);
    EXPECT_EQ(cloud.starts.at[1], inside);
    EXPECT_EQ(cloud.starts.end(), inside + 500);
    cloud.expect_complete();
  }
}

TEST_P(Search, FindsPairsOnceAcrossLongAndShortPeriods) {
  // The last is just twice the support along y, which is too short for cells.
  for (const auto& [dims, lengths] : {std::pair{2, Point{1, 1, 0}}, {3, {1, 1, 1}}, {3, {1, 0.43, 0}}}) {
    Cloud cloud(device, dims, {.length = lengths});
    cloud.start(scatter(cloud.spec, 1500, 0, 1));
    ASSERT_EQ(cloud.points.size(), 1500);
    cloud.expect_complete();
    // A move through the side of the box is a short one.
    for (Stored& point : cloud.points)
      point[0] = cloud.spec.frame.place(cloud.spec.frame.decode(point[0], 0) + 0.9 * cloud.spec.skin, 0);
    EXPECT_TRUE(cloud.still_complete());
    cloud.expect_complete();
  }
}

TEST(Skin, GivesWayToAPeriodThatWouldElseHaveNoCells) {
  const auto with_period = [](double length) {
    SearchSpec spec = unit_box(3, {.length = {length, 0, 0}}, std::max(length, 1.0));
    spec.skin = 0.3 * spec.support;
    spec.skin = skin_within_periods(spec, 8);
    return spec;
  };
  EXPECT_LT(with_period(1.1).skin, with_period(2).skin);
  EXPECT_GT(Grid(with_period(1.1), 8).images[0], 0);
  // Nothing is gained in a period that is too short for any skin.
  for (const double length : {0.5, 2.0}) EXPECT_DOUBLE_EQ(with_period(length).skin, 0.3 * 0.21);
}

TEST_P(Search, MissesNoFastParticleBetweenRebuilds) {
  for (const int dims : {2, 3}) {
    Cloud cloud(device, dims);
    cloud.start(scatter(cloud.spec, 901, 0.3, 0.7));
    const auto skin = static_cast<std::int32_t>(cloud.spec.skin / cloud.spec.frame.quantum);
    constexpr int steps = 40;
    int rebuilds = 0;
    for (int step = 0; step < steps; ++step) {
      // Two streams pass through each other, and now and then one particle jumps several supports.
      for (size_t k = 0; k < cloud.points.size(); ++k)
        cloud.points[k][step / 10 % dims] += k % 2 == 0 ? skin / 7 : -skin / 7;
      if (step % 9 == 8) cloud.points[random() % 600] = scatter(cloud.spec, 1, 0.3, 0.7).front();
      if (!cloud.still_complete()) {
        cloud.rebuild();
        ++rebuilds;
      }
      cloud.expect_complete();
    }
    EXPECT_LT(rebuilds, steps / 2) << "the lists should outlast most steps";
  }
}

TEST_P(Search, MissesNoParticleThatRunsIntoAPatchWithAThinSkin) {
  for (const auto& [dims, period] : {std::pair{2, 0.0}, {2, 1.0}, {3, 0.0}}) {
    // Fine enough for three patches in a row, also where clusters have 16 particles.
    SearchSpec spec = unit_box(dims, {.length = {period, period, 0}}, 1);
    for (double* length : {&spec.spacing, &spec.support, &spec.skin}) *length *= dims == 3 ? 0.85 : 1;
    Cloud cloud(device, spec);
    cloud.start(scatter(cloud.spec, 1200, 0, 1));
    const PositionFrame& frame = cloud.spec.frame;
    int outruns = 0;
    int thinnest = UINT8_MAX;
    for (int step = 0, age = 1; step < 48; ++step, ++age) {
      // All is still but for a jet, which springs up in a new place now and then. One is at the period's end.
      const double jet = std::fmod(0.96 + 0.37 * std::floor(step / 8.0), 1);
      for (Stored& point : cloud.points) {
        const double x = frame.decode(point[0], 0);
        if (std::abs(x - jet) < 0.04) point[0] = frame.place(x + 0.22 * cloud.spec.skin, 0);
      }
      outruns += cloud.drift().has_outrun_a_patch() ? 1 : 0;
      if (!cloud.still_complete()) {
        for (const int share : cloud.refit(std::exchange(age, 0))) thinnest = std::min(thinnest, share);
      }
      cloud.expect_complete();
    }
    EXPECT_LT(thinnest, 50) << dims << "D";
    EXPECT_GT(outruns, 0) << dims << "D";
  }
}

TEST_P(Search, KeepsItsSkinWhenAParticleLeaps) {
  Cloud cloud(device, 2);
  cloud.start(scatter(cloud.spec, 500, 0.3, 0.7));
  const auto move = [&](double length) {
    cloud.points[0][0] += static_cast<std::int32_t>(length / cloud.spec.frame.quantum);
  };
  move(0.5 * cloud.spec.support);
  cloud.refit(1);
  move(0.9 * cloud.spec.skin);
  EXPECT_TRUE(cloud.still_complete());
  cloud.expect_complete();
}

TEST_P(Search, KeepsItsListsWhileAllMoveTogetherByLessThanTheSkin) {
  Cloud cloud(device, 3);
  cloud.start(scatter(cloud.spec, 500, 0.3, 0.7));
  for (Stored& point : cloud.points)
    point[1] += static_cast<std::int32_t>(0.9 * cloud.spec.skin / cloud.spec.frame.quantum);
  EXPECT_TRUE(cloud.still_complete());
  cloud.expect_complete();
}

TEST_P(Search, BoundsHowFarAnyTwoHaveClosedInAndNotByMuchMore) {
  Cloud cloud(device, 3);
  cloud.start(scatter(cloud.spec, 900, 0.3, 0.7));
  const std::vector<Stored> start = cloud.points;
  for (size_t trial = 0; trial < 200; ++trial) {
    cloud.points = start;
    std::vector<Point> moves(1);
    for (size_t k = random() % 100; k < start.size(); k += 100 + random() % 500) {
      Point& move = moves.emplace_back();
      for (int axis = 0; axis < 3; ++axis) {
        move[axis] = std::round(draw(1, -1e6, 1e6).front());
        cloud.points[k][axis] += static_cast<std::int32_t>(move[axis]);
      }
    }
    double widest = 0;
    for (const Point& a : moves) {
      for (const Point& b : moves)
        widest = std::max(widest, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
    }
    const double bound = cloud.drift().closing();
    EXPECT_GE(bound, (1 - 1e-6) * widest);
    EXPECT_LE(bound, 1.13 * widest);
  }
}

WITH_BOTH_LOOPS(Search);

}  // namespace
}  // namespace sphlume
