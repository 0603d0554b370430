// What a body's preset is told about its shapes, and about the ways in which it may move.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "scene/layout.hpp"

namespace sphlume {
namespace {

using MatrixRows = std::array<Point, 3>;

Numbers matrix_of(const MatrixRows& rows, int side) {
  Numbers numbers;
  for (int row = 0; row < side; ++row)
    numbers.insert(numbers.end(), rows[row].begin(), rows[row].begin() + side);
  return numbers;
}

/// The projections onto the shifts and the turns that are free.
std::pair<MatrixRows, MatrixRows> read_freedom(const Element& body, Variables& variables) {
  const int dims = variables.dims();
  const std::vector<std::string> names =
      dims == 2 ? std::vector<std::string>{"x", "y", "angle"}
                : std::vector<std::string>{"x", "y", "z", "roll", "pitch", "yaw"};
  MatrixRows shifts = body.has("hinge") ? MatrixRows{} : Pose().axes;
  MatrixRows turns = Pose().axes;
  if (body.has("axis")) {
    const Point axis = Pivot::read(body, true, variables).axis;
    for (int row = 0; row < 3; ++row) turns[row] = scaled(axis, axis[row]);
  }
  for (const Text& lock : split_list(body.get("lock", ""))) {
    const auto k = std::ranges::find(names, lower_case(lock.value)) - names.begin();
    if (k == std::ssize(names))
      throw CaseError(lock.where, fmt::format("'{}' cannot be locked. Choose from: {}.", lock.value,
                                              fmt::join(names, ", ")));
    if (k >= dims && body.has("axis"))
      throw CaseError(
          lock.where,
          "a body with an 'axis' turns about that alone. Lock no turn of it, or remove the axis.");
    (k < dims ? shifts[k] : turns[k - dims]) = {};
  }
  return {shifts, turns};
}

}  // namespace

double measure_shapes(const Shapes& shapes, const Scope& scope, Variables& variables) {
  const int dims = variables.dims();
  const Moments moments = moments_of(shapes);
  const Bounds box = bounds_of(shapes);
  variables.offer_fact(scope, "volume", {moments.volume});
  variables.offer_fact(scope, "centroid", {moments.centroid.begin(), moments.centroid.begin() + dims});
  variables.offer_fact(scope, "second_moment", matrix_of(moments.second_moment, dims));
  variables.offer_fact(scope, "size", {norm(between(box.min, box.max))});
  variables.offer_fact(scope, "longest_side", {box.longest_side()});
  return moments.volume;
}

void measure_body(const Element& body, size_t set, const Shapes& shapes, Layout& layout,
                  Variables& variables) {
  const int dims = variables.dims();
  const Scope scope = scope_of(body, set);
  const auto [shifts, turns] = read_freedom(body, variables);
  variables.offer_fact(scope, "free_shifts", matrix_of(shifts, dims));
  variables.offer_fact(scope, "free_turns", matrix_of(turns, dims == 2 ? 1 : 3));
  if (shapes.empty()) return;

  if (measure_shapes(shapes, scope, variables) == 0)
    throw CaseError(
        body.where,
        "this body has no volume. Give it a shape with an inside, at least half a spacing thick.");
  if (!variables.is_declared(scope.qualify("first_speed"))) return;
  Point velocity{};
  std::ranges::copy(variables.evaluate({"velocity", body.where}, Type::vector(dims), scope),
                    velocity.begin());
  layout.velocities.include({velocity, velocity});
  layout.wall_speed =
      std::max(layout.wall_speed, variables.initial(variables[scope.qualify("first_speed")]).front());
}

void place_body(const Element& body, size_t set, Shapes& shapes, Layout& layout, Variables& variables) {
  const Type vector = Type::vector(variables.dims());
  const auto evaluate = [&](const std::string& formula, Point& result) {
    std::ranges::copy(variables.evaluate({formula, body.where}, vector, scope_of(body, set)), result.begin());
  };
  Pose& start = layout.starts[set];
  if (body.has("first_shift")) {
    evaluate("carried(vec(0))", start.origin);
    for (Point& axis : std::span(start.axes).first(vector.dims))
      evaluate(fmt::format("turned(vec{})", to_string(axis, vector.dims)), axis);
    for (Shape& shape : shapes) shape.move(start);
  }
  layout.bodies.include(bounds_of(shapes));
}

}  // namespace sphlume
