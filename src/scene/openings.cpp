// The geometry of inlets and outlets.
#include <fmt/format.h>

#include "scene/layout.hpp"

namespace sphlume {
namespace {

/// The opening's middle, and its half widths along the pose's second and third axes.
Point read_outline(const Element& opening, Pose& pose, double spacing, Variables& variables) {
  const int dims = variables.dims();
  const bool is_round = opening.has("center") && opening.has("radius");
  const bool is_square = opening.has("min") && opening.has("max");
  if (is_round ? opening.has("min") || opening.has("max")
               : !is_square || opening.has("center") || opening.has("radius"))
    throw CaseError(
        opening.where,
        fmt::format("give this <{}> either 'min' and 'max', or 'center' and 'radius'.", opening.name));
  if (is_round) {
    pose.origin = variables.point(opening.at("center"));
    const double radius = variables.positive(opening, "radius");
    return {0, radius, dims == 3 ? radius : 0};
  }
  const Point min = variables.point(opening.at("min"));
  const Point max = variables.point(opening.at("max"));
  pose.origin = along(min, between(min, max), 0.5);
  const Point half = pose.to_own(max);
  const bool is_askew = dims == 3 && std::ranges::count(pose.axes[0], 0.0) != 2;
  if (std::abs(half[0]) > 1e-6 * spacing || is_askew) {
    throw CaseError(opening.where,
                    "an opening is flat, and its 'direction' leads straight through it. Give 'min' and 'max' "
                    "the same value on that axis, or "
                    "use 'center' and 'radius' for an opening that is aslant.");
  }
  return {0, std::abs(half[1]), std::abs(half[2])};
}

/// The point that is just inside the flow, straight in front of one of the block's own.
Point in_front(const Pose& pose, const Point& own, double spacing) {
  return pose.to_world(Point{0.4 * spacing, own[1], own[2]});
}

}  // namespace

Shape read_opening(const CaseDescription& description, size_t set, const Shapes& walls,
                   const Resolution& resolution, Variables& variables) {
  const Element& opening = description.sets[set];
  const int dims = variables.dims();
  const double spacing = resolution.spacing;
  const Point inward =
      scaled(read_direction(opening, "direction", variables), component_of(opening).faces_direction ? 1 : -1);
  const auto [first, second] = tangents(inward);
  Pose pose{{inward, first, second}};
  const Point half = read_outline(opening, pose, spacing, variables);
  // Particles change sides up to a spacing late, and the kernel must be full until they do.
  const double thickness = (resolution.wall_layers + 1) * spacing;
  Shape block{opening.where, Lattice::fit({{-thickness, -half[1], -half[2]}, half}, dims, spacing), pose};
  require_particles(block.candidate_cells() > 0, block, opening, spacing);
  const bool is_round = opening.has("radius");
  block.inside = [=](const Point& own) {
    return (!is_round || std::hypot(own[1], own[2]) <= half[1]) &&
           !contains(walls, in_front(pose, own, spacing));
  };

  const Scope scope = scope_of(opening, set);
  Numbers across(static_cast<size_t>(dims) * dims);
  for (int k = dims; k < dims * dims; ++k) across[k] = pose.axes[k / dims][k % dims] / half[k / dims];
  variables.offer_fact(scope, "across", across);
  variables.offer_fact(scope, "middle", {pose.origin.begin(), pose.origin.begin() + dims});
  variables.offer_fact(scope, "inward", {inward.begin(), inward.begin() + dims});
  variables.offer_fact(scope, "thickness", {thickness});
  variables.offer_fact(scope, "width", {2 * half[1]});
  variables.offer_fact(scope, "fluid_density", {variables.positive(opening, "density")});
  variables.offer_fact(scope, "fluid_set", {static_cast<double>(fluid_of(opening, description.sets))});
  return block;
}

std::optional<Shape> sleeve_of(const Shape& block, const Shapes& wall, const Shapes& all_walls,
                               const Resolution& resolution) {
  const double spacing = resolution.spacing;
  Shape sleeve{block.where, block.lattice, block.pose};
  for (int face = 2; face < 2 * block.dims(); ++face)
    sleeve.lattice.extend(face / 2, face % 2, resolution.wall_layers);
  sleeve.inside = [wall, pose = block.pose, spacing](const Point& own) {
    return contains(wall, in_front(pose, own, spacing));
  };
  const Lattice& lattice = sleeve.lattice;
  // The layer just behind the opening.
  for (auto number = static_cast<size_t>(lattice.cells[0] - 1); number < lattice.size();
       number += lattice.cells[0]) {
    const Point own = lattice.centre(lattice.index(number));
    const bool is_by_rim = block.lattice.box.is_near(own, block.dims(), spacing);
    if (is_by_rim && sleeve.inside(own) && !contains(all_walls, block.pose.to_world(own))) return sleeve;
  }
  return std::nullopt;
}

std::vector<Cell> fill_opening(const Element& opening, const Shape& block) {
  std::vector<Cell> cells = CellSequence(fill_fluid(block, {.up = block.pose.axes[0]})).to_vector();
  if (cells.empty()) {
    throw CaseError(opening.where,
                    fmt::format("a wall covers all of '{}'. Put it on the face that the fluid touches, with "
                                "its 'direction' the way that the flow {}.",
                                opening.at("name").value,
                                component_of(opening).faces_direction ? "comes in" : "goes out"));
  }
  return cells;
}

}  // namespace sphlume
