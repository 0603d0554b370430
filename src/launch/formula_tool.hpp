// One `each`, `pairs` or `set` tool, checked, with what its statements touch.
#pragma once

#include "server/calc_server.hpp"
#include "server/resolver.hpp"

namespace sphlume {

/// Starts a sum or an extreme afresh.
struct Reset {
  int variable = -1;
  SetMask sets;
  Op op = Op::add;
};

/// What a sum or an extreme of nothing is.
NodeId identity(Op op, Kind kind, Graph& graph);

struct FormulaTool {
  enum class Form { each, pairs, set };

  /// One with no statements, to carry resets.
  FormulaTool() = default;
  FormulaTool(Form how, const Declaration& declaration, CalcServer& server);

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

  void add_reset(const Reset& reset);

 private:
  void read_sets(const Element& element, CalcServer& server);
  void check_in_table(const Assignment& assignment) const;
};

/// What `these` stands for in each row.
std::vector<SetMask> sets_of_rows(const Table& table, const Sets& sets);

/// The functions of a table's preset that give the corners of a row's region. It reaches a support beyond
/// them.
inline constexpr std::array region_corners{"region_low()", "region_high()"};

}  // namespace sphlume
