#pragma once

#include "case/description.hpp"
#include "formula/graph.hpp"
#include "formula/syntax.hpp"
#include "plan/access.hpp"

namespace sphlume {

/// Starts a sum or an extreme afresh.
struct Reset {
  int variable = -1;
  SetMask sets;
  Op op = Op::add;
};

/// One `each`, `pairs` or `set` tool, checked, with what its statements touch.
struct FormulaTool {
  enum class Form { each, pairs, set };

  Form form = Form::each;
  std::string name;
  Scope scope;
  std::vector<Statement> statements;
  std::optional<Expr> condition;  ///< `where`
  SetMask on;
  SetMask from;
  bool with_self = false;
  /// In a table, a `set` runs for each row. So does an `each`: on the row's own sets if it is on `these`, and
  /// else on the particles in the row's region.
  std::optional<size_t> table;
  bool is_on_own_sets = false;
  /// Done before its statements.
  std::vector<Reset> resets;

  Touched reads;  ///< of scalars and of the particle i. Adding to a sum is not a read
  Touched neighbour_reads;
  Touched writes;
  /// The variables that it changes only by +=, -=, min= or max=.
  std::map<int, Op> accumulates;
};

/// That of tools which share a launch, as they are written.
Access access_of(const std::vector<FormulaTool>& tools);

}  // namespace sphlume
