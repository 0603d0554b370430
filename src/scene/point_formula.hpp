// A set-up formula of the position `r` and the time `t`, evaluated on the host.
#pragma once

#include "formula/evaluate.hpp"
#include "variables/resolver.hpp"

namespace sphlume {

class PointFormula {
 public:
  /// With no type, it must be a condition.
  PointFormula(const Text& formula, const std::optional<Type>& type, Variables& variables);
  PointFormula(const PointFormula&) = delete;
  PointFormula& operator=(const PointFormula&) = delete;

  /// A number is the first component. Several threads may ask.
  Point operator()(const Point& r, double t = 0) const;

 private:
  Value lower(const Text& formula, const std::optional<Type>& type, Variables& variables);

  Graph graph_;
  Value position_{TensorRank::vector, {}};
  NodeId time_ = -1;
  Value result_;
  Evaluator evaluator_;
};

}  // namespace sphlume
