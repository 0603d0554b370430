// A formula of scalars that the host evaluates during a run, in double precision.
#pragma once

#include "formula/lower.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

class ScalarFormula {
 public:
  /// With a type, the formula must fit it.
  ScalarFormula(const Text& formula, const Scope& scope, Variables& variables,
                const std::optional<Type>& type = {});
  static ScalarFormula condition(const Text& formula, const Scope& scope, Variables& variables);

  [[nodiscard]] const Touched& reads() const { return reads_; }
  /// Of use for its shape alone.
  [[nodiscard]] const Value& shape() const { return result_; }

  /// Waits for the device if that may have changed what it reads.
  [[nodiscard]] Numbers now(CalcServer& server) const { return at(server.clock.t, server); }
  /// The same, as if it were another time.
  [[nodiscard]] Numbers at(double t, CalcServer& server) const;
  /// Its derivative by `t`.
  [[nodiscard]] ScalarFormula rate(Variables& variables) const;
  [[nodiscard]] bool holds(CalcServer& server) const { return now(server).front() != 0; }
  /// The formula and what it reads, as in "'a > b', with a = 1, b = 2".
  [[nodiscard]] std::string describe(CalcServer& server) const;

 private:
  std::string text_;
  Graph graph_;
  Value result_;
  Touched reads_;
  std::vector<NodeId> inputs_;
};

}  // namespace sphlume
