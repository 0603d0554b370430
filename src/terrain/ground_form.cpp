#include "terrain/ground_form.hpp"

#include <fmt/format.h>

#include "geometry/triangle_mesh.hpp"

namespace sphlume {
namespace {

/// The part of some ground that is within a window.
struct Plot {
  std::shared_ptr<const Ground> ground;
  Bounds window;

  [[nodiscard]] double height_at(const Point& place) const {
    return within(window, place, 2) ? ground->height_at(place) : NAN;
  }

  void for_each_facet(const FacetVisitor& visit) const {
    ground->for_each_facet([&](const Footprint& whole) {
      if (const Footprint facet = clipped(whole, window); !facet.empty()) visit(facet);
    });
  }

  /// It leaves out those under which the solid ends at its side within a spacing. They would make plates
  /// of every edge to which the ground rises.
  void cut_patches(double size, double spacing, const PatchVisitor& visit) const {
    const auto visit_piece = [&](const Triangle& piece) {
      const Point area = vector_area(piece);
      Point centre = centroid_of(piece);
      // A bilinear facet is not flat.
      centre[2] = height_at(centre);
      if (area[2] == 0 || std::isnan(centre[2])) return;
      if (!std::isnan(height_at(along(centre, unit(area), std::copysign(spacing, -area[2])))))
        visit({centre, unit(area), norm(area)});
    };
    for_each_facet([&](const Footprint& facet) {
      for (size_t k = 2; k < facet.size(); ++k)
        for_each_piece({facet[0], facet[k - 1], facet[k]}, size, false, visit_piece);
    });
  }
};

/// For each tile of the plan, a height under which the ground's surface and its edge are out of reach.
class Subsoil {
 public:
  Subsoil(const Plot& plot, const Bounds& box, double reach) {
    constexpr double most_tiles_along = 512;
    // Rounding down keeps each tile as wide as the reach.
    const double side = std::max(reach, std::max(box.side(0), box.side(1)) / most_tiles_along);
    tiles_ = {.dims = 2, .box = box};
    for (int axis = 0; axis < 2; ++axis)
      tiles_.cells[axis] = std::max<std::int64_t>(static_cast<std::int64_t>(box.side(axis) / side), 1);
    tops_.assign(tiles_.size(), HUGE_VAL);
    plot.for_each_facet([&](const Footprint& facet) {
      const Bounds near = bounds_of(facet);
      lower({along(near.min, {1, 1, 0}, -reach), along(near.max, {1, 1, 0}, reach)}, near.min[2] - reach);
    });
    for (size_t tile = 0; tile < tiles_.size(); ++tile) {
      const Point half{tiles_.pitch(0) / 2 + reach, tiles_.pitch(1) / 2 + reach, 0};
      const Point centre = tiles_.centre(tiles_.index(tile));
      const auto is_off = [&](const Point& corner) { return std::isnan(plot.height_at(corner)); };
      if (std::ranges::any_of(corners_of({between(half, centre), along(centre, half, 1)}), is_off))
        tops_[tile] = -HUGE_VAL;
    }
  }

  [[nodiscard]] bool contains(const Point& point) const {
    return point[2] < tops_[tiles_.number(tiles_.cell_of(point))];
  }

 private:
  void lower(const Bounds& part, double height) {
    const Index first = tiles_.cell_of(part.min);
    const Index last = tiles_.cell_of(part.max);
    for (Index tile = first; tile[1] <= last[1]; ++tile[1]) {
      for (tile[0] = first[0]; tile[0] <= last[0]; ++tile[0])
        tops_[tiles_.number(tile)] = std::min(tops_[tiles_.number(tile)], height);
    }
  }

  Lattice tiles_;
  std::vector<double> tops_;
};

}  // namespace

Bounds GroundEnds::box_round(Bounds surface, int dims, const Survey& survey) const {
  const int vertical = dims - 1;
  const double lowest = surface.min[vertical];
  const double highest = surface.max[vertical];
  if (bottom && *bottom >= highest)
    survey.refuse(fmt::format("rises to {:.6g} m, so it is all under its 'bottom'. Lower that.", highest));
  if (rim && *rim <= lowest) {
    survey.refuse(fmt::format(
        "is nowhere under {:.6g} m, so its 'rim' would hold nothing. Give the height of the rim's top.",
        lowest));
  }
  // So deep, no cell is within reach of both the surface and the underside.
  surface.min[vertical] = bottom.value_or(lowest - 2 * reach());
  if (!rim) return surface;
  surface.max[vertical] = std::max(highest, *rim);
  for (int axis = 0; axis < vertical; ++axis) {
    surface.min[axis] -= thickness();
    surface.max[axis] += thickness();
  }
  return surface;
}

Form form_of_ground(std::shared_ptr<const Ground> ground, const Survey& survey, const GroundEnds& ends) {
  const Plot plot{std::move(ground), survey.window};
  Bounds surface = Bounds::none();
  plot.for_each_facet([&](const Footprint& facet) { surface.include(bounds_of(facet)); });
  if (!(surface.side(0) > 0 && surface.side(1) > 0))
    survey.refuse_window(bounds_of(plot.ground->footprint()));
  const auto inside = [plot, ends, edge = clipped(plot.ground->footprint(), survey.window)](const Point& at) {
    const double height = plot.height_at(at);
    if (!std::isnan(height)) return at[2] <= height;
    return ends.rim && at[2] <= *ends.rim && distance_beyond(edge, at) <= ends.thickness();
  };
  const auto subsoil = std::make_shared<const Subsoil>(plot, surface, ends.reach());
  const double lowest_buried = ends.bottom.value_or(-HUGE_VAL) + ends.reach();
  return {.box = ends.box_round(surface, 3, survey),
          .inside = inside,
          .patches = [plot, ends](double size,
                                  const PatchVisitor& visit) { plot.cut_patches(size, ends.spacing, visit); },
          .buried = [=](const Point& at) { return at[2] > lowest_buried && subsoil->contains(at); },
          .is_bottomless = !ends.bottom};
}

}  // namespace sphlume
