#include "scene/point_formula.hpp"

namespace sphlume {

PointFormula::PointFormula(const Text& formula, const std::optional<Type>& type, Variables& variables)
    : result_(lower(formula, type, variables)), evaluator_(graph_, result_.parts) {}

Value PointFormula::lower(const Text& formula, const std::optional<Type>& type, Variables& variables) {
  for (int axis = 0; axis < variables.dims(); ++axis)
    position_.parts.push_back(graph_.input({kSelf, 0, axis}, Kind::real));
  time_ = graph_.input({kScalar}, Kind::real);
  const Read read = [&](Variable& variable, Source side, const Location& where) {
    // A condition picks out a shape.
    if (!type && variable.is_time()) throw cannot_vary(formula.where, variable);
    return variable.is_position() ? position_
           : variable.name == "t" ? Value::scalar(time_)
                                  : read_at_start(variables, graph_)(variable, side, where);
  };
  Resolver resolver(variables, graph_, {}, read);
  const Expr expr = parse_formula(formula);
  return type ? resolver.lower_as(expr, *type)
              : Value::scalar(as_condition(resolver.lower(expr), graph_, expr.where));
}

Point PointFormula::operator()(const Point& r, double t) const {
  thread_local std::vector<double> values;
  values = evaluator_.values();
  values[time_] = t;
  for (size_t axis = 0; axis < position_.parts.size(); ++axis) values[position_.parts[axis]] = r[axis];
  evaluator_.run(values);
  Point value{};
  for (size_t k = 0; k < result_.parts.size(); ++k) value[k] = values[result_.parts[k]];
  return value;
}

}  // namespace sphlume
