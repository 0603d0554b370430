#include "geometry/depths.hpp"

#include <unordered_map>

namespace sphlume {
namespace {

/// That of the first fluid that holds the point, or 0. A solid in the fluid does not end it.
double weight_at(const Point& point, const Surroundings& around) {
  const auto fluid = std::ranges::find_if(around.fluids, [&](const Shape& each) {
    return each.covers(point) && (!contains(each.holes, point) || around.solids.contains(point));
  });
  return fluid == around.fluids.end() ? 0 : fluid->weight;
}

/// How far fluid of this weight reaches over a point.
double surface_over(const Point& start, double weight, const Surroundings& around, double step) {
  const Inside wet = [&](const Point& point) { return weight_at(point, around) == weight; };
  double height = 0;
  while (wet(along(start, around.up, height + step))) height += step;
  return height + find_crossing(wet, along(start, around.up, height), around.up, step, 40);
}

/// The layers of other fluids on a surface, each by its weight.
double load_on(Point surface, const Surroundings& around, double step) {
  const double clear = 1e-6 * step;
  double load = 0;
  while (true) {
    const Point start = along(surface, around.up, clear);
    const double weight = weight_at(start, around);
    if (weight == 0) return load;
    const double thickness = clear + surface_over(start, weight, around, step);
    load += weight * thickness;
    surface = along(surface, around.up, thickness);
  }
}

bool is_alone(const Shape& shape, const Surroundings& around) {
  return std::ranges::all_of(around.fluids, [&](const Shape& other) { return other.weight == shape.weight; });
}

/// Finds the surface once for each vertical line through a lattice, and not for each cell on it.
class DepthFinder {
 public:
  DepthFinder(const Shape& shape, const Surroundings& around)
      : around_(around),
        weight_(shape.weight),
        is_alone_(is_alone(shape, around)),
        pitch_(std::pow(shape.cell_volume(), 1.0 / shape.dims())),
        lines_(shape.cloud || shape.pose != Pose() ? Lattice::fit(shape.bounds(), shape.dims(), pitch_, 1)
                                                   : shape.lattice) {}

  [[nodiscard]] size_t line_number(const Point& point) const { return lines_.number(line_of(point)); }

  double depth_at(const Point& point) {
    const Point& up = around_.up;
    const double height = dot(point, up);
    const Index line = line_of(point);
    Stretch& known = stretches_[lines_.number(line)];
    if (height >= known.bottom && height <= known.top) return known.depth_at(height);
    // From the middle of the line, so that it does not matter which of its cells comes first.
    const Point middle = along(lines_.centre(line), up, height - dot(lines_.centre(line), up));
    if (weight_at(middle, around_) != weight_) return measure(point).depth_at(height);
    known = measure(middle);
    return known.depth_at(height);
  }

 private:
  /// The heights on a line between which the surface is known, and what other fluids weigh on that.
  struct Stretch {
    double bottom = HUGE_VAL, top = 0, load = 0;

    [[nodiscard]] double depth_at(double height) const { return top - height + load; }
  };

  [[nodiscard]] Index line_of(const Point& point) const {
    return lines_.cell_of(along(point, around_.up, -dot(point, around_.up)));
  }

  [[nodiscard]] Stretch measure(const Point& start) const {
    // A step under a cell, and no simple fraction of one, lands in no seam between two stacked shapes.
    const double step = 0.77 * pitch_;
    const double rise = surface_over(start, weight_, around_, step);
    return {dot(start, around_.up), dot(start, around_.up) + rise,
            is_alone_ ? 0 : load_on(along(start, around_.up, rise), around_, step) / weight_};
  }

  const Surroundings& around_;
  double weight_;
  bool is_alone_;
  double pitch_;
  Lattice lines_;
  std::unordered_map<size_t, Stretch> stretches_;
};

/// The cells [begin, end), whose lines are all in one bundle of neighbouring lines.
struct Span {
  size_t begin, end, bundle;
};

std::vector<std::vector<Span>> spans_by_bundle(const FluidCells& cells, const DepthFinder& finder) {
  constexpr size_t lines_per_bundle = 512;
  const auto spans_in = [&](size_t begin, size_t end) {
    std::vector<Span> spans;
    cells.for_each(begin, end, [&](const Cell& cell) {
      const size_t bundle = finder.line_number(cell.centre) / lines_per_bundle;
      if (spans.empty() || spans.back().bundle != bundle) spans.push_back({begin, begin, bundle});
      spans.back().end = ++begin;
    });
    return spans;
  };
  return map_blocks(cells.size(), spans_in, 1 << 14);
}

}  // namespace

LargeArray<double> find_depths(const FluidCells& cells, const Shape& shape, const Surroundings& around) {
  LargeArray<double> depths = allocate_large<double>(cells.size());
  if (shape.level && is_alone(shape, around)) {
    share_out(cells.size(), [&](size_t begin, size_t end) {
      cells.for_each(begin, end, [&](const Cell& cell) {
        depths[begin++] = *shape.level - cell.centre[shape.dims() - 1];
      });
    });
    return depths;
  }
  // The last bits of a depth depend on the cell from which its line was measured. So all cells of a line go
  // to one thread, in their order.
  const auto blocks = spans_by_bundle(cells, DepthFinder(shape, around));
  const size_t threads = std::min(thread_count(), blocks.size());
  parallel_for(threads, [&](size_t thread) {
    DepthFinder finder(shape, around);
    for (const std::vector<Span>& spans : blocks) {
      for (const Span& span : spans) {
        if (span.bundle % threads != thread) continue;
        double* depth = &depths[span.begin];
        cells.for_each(span.begin, span.end,
                       [&](const Cell& cell) { *depth++ = finder.depth_at(cell.centre); });
      }
    }
  });
  return depths;
}

}  // namespace sphlume
