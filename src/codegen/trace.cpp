#include "codegen/trace.hpp"

#include <algorithm>

#include "codegen/regroup.hpp"
#include "variables/resolver.hpp"

namespace sphlume {
namespace {

using Form = FormulaTool::Form;
/// A variable and one of its components.
using Part = std::pair<int, int>;

class Tracer {
 public:
  Tracer(Trace& trace, CalcServer& server)
      : trace_(trace),
        graph_(trace.graph),
        server_(server),
        variables_(server.variables),
        sets_(server.particles.sets) {}

  void trace_particles(const std::vector<FormulaTool>& tools, Family family) {
    family_ = family;
    current_.clear();
    open_sums_.clear();
    SetMask& members = section().members;
    for (const FormulaTool& tool : tools) {
      members |= tool.on;
      for (const Reset& reset : tool.resets) {
        if (variables_[reset.variable].is_field()) members |= reset.sets;
      }
    }
    members = members & sets_.mask_of(family);
    section().is_of_solids = members.meets(sets_.solids());
    if (members != sets_.mask_of(family))
      section().member_ranges = members.ranges_among(sets_.mask_of(family));
    for (const FormulaTool& tool : tools) {
      for (const Reset& reset : tool.resets) {
        if (variables_[reset.variable].is_field() && reset.sets.meets(members)) start_afresh(reset);
      }
      own_sets_ = tool.on & members;
      if (own_sets_.empty()) continue;
      NodeId applies = is_in(own_sets_, family, kSelf);
      if (tool.condition)
        applies = graph_.both(applies, resolver(tool, false).lower(*tool.condition).parts.front());
      if (tool.form == Form::pairs) {
        trace_pairs(tool, applies);
      } else {
        resolver(tool, false).execute(tool.statements, [&](const Assignment& change) {
          assign(change, applies);
        });
      }
    }
    section().stores = stores();
    for (std::optional<NodeId>& condition : section().visits_if) {
      const auto is_sum = [&](NodeId id) {
        return graph_[id].op == Op::input && graph_[id].input.source == kSum;
      };
      if (condition &&
          (graph_.known(*condition) || std::ranges::any_of(graph_.needed_by({*condition}), is_sum)))
        condition.reset();
    }
    for (std::optional<NodeId>& condition : section().takes_if) {
      if (condition && (graph_[*condition].sources & kOther) == 0) condition.reset();
    }
  }

  void trace_region(const FormulaTool& tool) {
    current_.clear();
    for (const char* corner : region_corners) {
      const Value value =
          resolver(tool, false).lower_as(parse_formula({corner, {}}), Type::vector(variables_.dims()));
      trace_.region.insert(trace_.region.end(), value.parts.begin(), value.parts.end());
    }
  }

  void trace_scalars(const std::vector<FormulaTool>& tools) {
    current_.clear();
    const auto reset_scalars = [&](const FormulaTool& tool) {
      for (const Reset& reset : tool.resets) {
        if (variables_[reset.variable].is_scalar()) start_afresh(reset);
      }
    };
    // Tools that sum come before any `set` in a launch, and their resets before their first terms.
    for (const FormulaTool& tool : tools) {
      if (tool.form != Form::set) reset_scalars(tool);
    }
    finish_totals(trace_.totals);
    for (const FormulaTool& tool : tools) {
      if (tool.form != Form::set) continue;
      reset_scalars(tool);
      resolver(tool, false).execute(tool.statements, [&](const Assignment& change) {
        assign_scalar(change, tool);
      });
    }
    if (tools.front().table) {
      trace_.row.sums = trace_.totals;
      trace_.row.stores = stores();
      current_.clear();
      finish_totals(trace_.totals_of_rows);
    }
    trace_.scalar_stores = stores();
  }

 private:
  Section& section() { return trace_.sections[static_cast<size_t>(family_)]; }

  /// By the coarser level, so that what the formulas do to it here is left out.
  [[nodiscard]] bool is_given(const Variable& variable) const {
    return variables_.level > 0 && variable.is_inherited();
  }

  void finish_totals(const std::vector<Op>& totals) {
    for (size_t k = 0; k < total_targets_.size(); ++k) {
      const NodeId total =
          graph_.input({kSum, static_cast<int>(k)}, variables_[total_targets_[k].first].kind());
      current_[total_targets_[k]] = graph_.binary(totals[k], now(total_targets_[k]), total);
    }
    total_targets_.clear();
  }

  void assign_scalar(const Assignment& change, const FormulaTool& tool) {
    const Variable& target = change.variable;
    if (is_given(target)) return;
    for (const auto& [component, operand] : change.parts) {
      const Part part{target.index, component};
      if (tool.table && !target.table) {
        const int total = total_for(part, change.accumulation().value_or(Op::add), trace_.totals_of_rows);
        trace_.row.total_terms.push_back(
            {total, signed_term(change, operand, target.kind()), graph_.truth(true)});
      } else {
        current_[part] = change.result(now(part), operand, graph_);
      }
    }
  }

  [[nodiscard]] std::vector<Store> stores() const {
    std::vector<Store> all;
    for (const auto& [part, value] : current_) {
      const bool position = variables_[part.first].is_position();
      all.push_back({part.first, part.second, position ? graph_[value].operands[0] : value});
    }
    return all;
  }

  NodeId is_in(const SetMask& mask, Family family, Source side) {
    const SetMask& candidates = side == kSelf ? section().members : sets_.mask_of(family);
    if (mask == candidates) return graph_.truth(true);
    const NodeId set = graph_.input({side, variables_["particle.set"].index}, Kind::real);
    const auto is_below = [&](size_t bound) {
      return graph_.binary(Op::less, set, graph_.constant(static_cast<double>(bound) - 0.5));
    };
    NodeId found = graph_.truth(false);
    for (const auto& [begin, end] : mask.ranges_among(candidates)) {
      const NodeId has_begun = begin == 0 ? graph_.truth(true) : graph_.invert(is_below(begin));
      found = graph_.binary(Op::either, found, graph_.both(has_begun, is_below(end)));
    }
    return found;
  }

  /// A variable as it is before the launch, for particles that are known to be in `among`.
  Value stored(Variable& variable, Source side, const SetMask& among) {
    if (variable.is_scalar() && variable.storage == Variable::Storage::constant) {
      return variable.table ? input_value(variable, kRow, graph_)
                            : parameter_value(variable, variable.value, graph_);
    }
    if (!variable.is_field()) return input_value(variable, side, graph_);
    if (!uniform_values_.contains(variable.index))
      uniform_values_[variable.index] = variable.uniform_values();
    std::optional<Value> chosen;
    for (const auto& [numbers, sets] : uniform_values_.at(variable.index)) {
      const SetMask having = sets & among;
      if (having.empty()) continue;
      if (!numbers) return input_value(variable, side, graph_);
      const Family family = sets_.all()[having.ranges().front().begin].family;
      const size_t first_set = (sets & sets_.mask_of(family)).ranges().front().begin;
      const Value value = parameter_value(variable, *numbers, graph_, first_set);
      const NodeId here = is_in(having, family, side);
      chosen = zip(value, chosen.value_or(value), {},
                   [&](NodeId yes, NodeId no) { return graph_.select(here, yes, no); });
    }
    return chosen ? *chosen : input_value(variable, side, graph_);
  }

  NodeId now(const Part& part) {
    if (const auto changed = current_.find(part); changed != current_.end()) return changed->second;
    return stored(variables_[part.first], kSelf, section().members).parts[part.second];
  }

  Resolver resolver(const FormulaTool& tool, bool in_pair) {
    const Read read = [this](Variable& variable, Source side, const Location&) {
      if (side == kOther) return stored(variable, kOther, other_sets_);
      Value value = stored(variable, kSelf, own_sets_);
      for (int k = 0; k < std::ssize(value.parts); ++k) {
        const Part part{variable.index, k};
        if (current_.contains(part)) value.parts[k] = current_.at(part);
        open_sums_.erase(part);
      }
      return value;
    };
    return {variables_, graph_, tool.scope, read, in_pair};
  }

  void start_afresh(const Reset& reset) {
    const Variable& variable = variables_[reset.variable];
    if (is_given(variable)) return;
    const NodeId applies =
        variable.is_field() ? is_in(reset.sets & sets_.mask_of(family_), family_, kSelf) : graph_.truth(true);
    for (int k = 0; k < variable.type.components(); ++k) {
      const Part part{variable.index, k};
      current_[part] = graph_.select(applies, identity(reset.op, variable.kind(), graph_), now(part));
    }
  }

  int total_for(const Part& target, Op op, std::vector<Op>& totals) {
    size_t k = total_targets_.size();
    while (k > 0 && total_targets_[k - 1] != target) --k;
    if (k == 0 || totals[k - 1] != op) {
      total_targets_.push_back(target);
      totals.push_back(op);
      k = total_targets_.size();
    }
    return static_cast<int>(k - 1);
  }

  void add_to_total(const Part& target, Op op, NodeId value, NodeId applies) {
    section().total_terms.push_back({total_for(target, op, trace_.totals), value, applies});
  }

  NodeId signed_term(const Assignment& change, NodeId operand, Kind kind) {
    const NodeId term = graph_.convert(operand, kind);
    return change.action == Statement::Action::subtract ? graph_.negate(term) : term;
  }

  void assign(const Assignment& change, NodeId applies) {
    const Variable& target = change.variable;
    if (is_given(target)) return;
    for (const auto& [component, operand] : change.parts) {
      const Part part{target.index, component};
      if (target.is_scalar()) {
        add_to_total(part, change.accumulation().value_or(Op::add),
                     signed_term(change, operand, target.kind()), applies);
        continue;
      }
      const NodeId former = now(part);
      const NodeId result = change.result(former, operand, graph_);
      if (target.name == "particle.remove") {
        const Part set{variables_["particle.set"].index, 0};
        const NodeId goes =
            graph_.both(applies, graph_.invert(graph_.binary(Op::equal, result, graph_.constant(0))));
        current_[set] =
            graph_.select(goes, graph_.constant(removed_set), graph_.convert(now(set), Kind::real));
      } else if (target.is_position()) {
        current_[part] = graph_.coordinate(graph_.moved(former, result, applies), component);
      } else {
        current_[part] = graph_.select(applies, result, former);
      }
      const auto open = open_sums_.find(part);
      if (open != open_sums_.end() && change.accumulation() != section().sums[open->second.first])
        open_sums_.erase(open);
    }
  }

  /// The sum over neighbours that goes into `part`. Tools share one until something looks at it.
  int sum_for(const Part& part, Op op, NodeId applies) {
    const auto open = open_sums_.find(part);
    if (open != open_sums_.end() && open->second.second == applies &&
        section().sums[open->second.first] == op) {
      return open->second.first;
    }
    const auto index = static_cast<int>(section().sums.size());
    section().sums.push_back(op);
    open_sums_[part] = {index, applies};
    const Variable& target = variables_[part.first];
    const NodeId sum = graph_.convert(graph_.input({kSum, index}, Kind::real), target.kind());
    if (target.is_scalar()) {
      add_to_total(part, op, sum, applies);
    } else {
      current_[part] = graph_.select(applies, graph_.binary(op, now(part), sum), now(part));
    }
    return index;
  }

  void trace_pairs(const FormulaTool& tool, NodeId applies) {
    graph_.set_fast(!server_.plain);
    for (const Family other : families) {
      other_sets_ = tool.from & sets_.mask_of(other);
      if (other_sets_.empty()) continue;
      std::optional<NodeId>& visits = section().visits_if[static_cast<size_t>(other)];
      visits = graph_.binary(Op::either, visits.value_or(graph_.truth(false)),
                             tool.condition ? applies : graph_.truth(true));
      Resolver pair = resolver(tool, true);
      const double support = server_.particles.search.support;
      NodeId counts =
          graph_.binary(Op::less, pair.square_distance({}), graph_.parameter(support * support, 0));
      const NodeId is_source = is_in(other_sets_, other, kOther);
      counts = graph_.both(counts, is_source);
      const size_t earlier_terms = section().pair_terms[static_cast<size_t>(other)].size();
      pair.execute(tool.statements, [&](const Assignment& change) {
        if (is_given(change.variable)) return;
        const Op op = change.accumulation().value_or(Op::add);
        for (const auto& [component, operand] : change.parts) {
          const NodeId term = signed_term(change, operand, Kind::real);
          if (op == Op::add && graph_.known(term) == 0) continue;
          const int sum = sum_for({change.variable.index, component}, op, applies);
          section().visitors[static_cast<size_t>(other)] |= own_sets_;
          section().pair_terms[static_cast<size_t>(other)].push_back(
              {sum, term, counts, other == family_ && !tool.with_self, statements_});
        }
        ++statements_;
      });
      if (section().pair_terms[static_cast<size_t>(other)].size() == earlier_terms) continue;
      std::optional<NodeId>& takes = section().takes_if[static_cast<size_t>(other)];
      takes = graph_.binary(Op::either, takes.value_or(graph_.truth(false)),
                            graph_.both(is_in(own_sets_, family_, kSelf), is_source));
    }
    graph_.set_fast(false);
  }

  Trace& trace_;
  Graph& graph_;
  CalcServer& server_;
  Variables& variables_;
  const Sets& sets_;
  Family family_ = Family::fluids;
  SetMask own_sets_;
  SetMask other_sets_;
  std::map<int, Variable::UniformValues> uniform_values_;
  int statements_ = 0;
  std::map<Part, NodeId> current_;
  /// A sum's number, and the condition on i under which it is taken.
  std::map<Part, std::pair<int, NodeId>> open_sums_;
  std::vector<Part> total_targets_;
};

}  // namespace

std::vector<NodeId> roots_of(const std::vector<Term>& terms) {
  std::vector<NodeId> roots;
  for (const Term& term : terms) roots.insert(roots.end(), {term.value, term.condition});
  return roots;
}

std::vector<NodeId> Section::pair_roots(int other_family) const {
  std::vector<NodeId> roots = roots_of(pair_terms[other_family]);
  if (const std::optional<NodeId>& condition = takes_if[other_family]) roots.push_back(*condition);
  return roots;
}

bool Trace::has_pairs() const {
  return std::ranges::any_of(sections, [](const Section& section) { return !section.sums.empty(); });
}

std::vector<NodeId> Trace::pair_roots(int other_family) const {
  std::vector<NodeId> roots;
  for (const Section& section : sections)
    std::ranges::copy(section.pair_roots(other_family), std::back_inserter(roots));
  return roots;
}

Trace trace_tools(const std::vector<FormulaTool>& tools, CalcServer& server) {
  Trace trace{.graph = Graph(server.particles.search.frame)};
  trace.graph.merge_close_constants();
  if (!server.plain && server.device.loops() == Loops::gpu) {
    const SearchSpec& search = server.particles.search;
    trace.graph.set_local(Grid(search, Neighbours::lanes_for(server.device)).local_axes(search));
  }
  Tracer tracer(trace, server);
  for (const Family family : families) tracer.trace_particles(tools, family);
  if (const FormulaTool& first = tools.front();
      first.table && first.form == Form::each && !first.is_on_own_sets)
    tracer.trace_region(first);
  tracer.trace_scalars(tools);
  for (Section& section : trace.sections) {
    if (!server.plain) regroup_terms(section, trace.graph);
  }
  return trace;
}

}  // namespace sphlume
