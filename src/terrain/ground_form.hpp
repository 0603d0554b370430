// The solid that lies under some ground: all of it in 3D, and a section of it in 2D.
#pragma once

#include "geometry/forms.hpp"
#include "terrain/survey.hpp"

namespace sphlume {

/// How the solid ends, at its sides and below.
struct GroundEnds {
  /// The height of a wall round the edge.
  std::optional<double> rim;
  /// That of a flat underside. With none, it is solid as far down as matters.
  std::optional<double> bottom;
  double spacing = 0;
  int wall_layers = 0;

  [[nodiscard]] double thickness() const { return wall_layers * spacing; }
  /// No surface that is farther than this along an axis gives a cell a particle.
  [[nodiscard]] double reach() const { return thickness() + spacing; }
  /// The form's box, from that round the surface of the ground.
  [[nodiscard]] Bounds box_round(Bounds surface, int dims, const Survey& survey) const;
};

Form form_of_ground(std::shared_ptr<const Ground> ground, const Survey& survey, const GroundEnds& ends);
/// Along the survey's line, where x is the distance from its start; or else along its window, which has no
/// width, and where x is the other coordinate.
Form section_of_ground(const Ground& ground, const Survey& survey, const GroundEnds& ends);

}  // namespace sphlume
