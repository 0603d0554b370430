#include "plan/storage.hpp"

#include <algorithm>
#include <utility>

namespace sphlume {
namespace {

using Fields = std::map<int, FieldStorage>;
using Keeping = FieldStorage::Kind;

/// Returns whether a field has ceased to be uniform over a set, as new particles bring it other values.
bool mix_in(const Births& births, Plan& plan) {
  bool has_changed = false;
  for (const int index : births.inherited) {
    auto& uniform = plan.symbols[index].uniform;
    for (size_t into = 0; into < uniform.size(); ++into) {
      for (size_t from = 0; from < uniform.size() && uniform[into] && births.into.contains(into); ++from) {
        if (!births.from.contains(from) || uniform[from] == uniform[into]) continue;
        uniform[into].reset();
        has_changed = true;
      }
    }
  }
  return has_changed;
}

std::set<std::optional<Numbers>> uniform_values(const Symbol& field, const SetMask& sets) {
  std::set<std::optional<Numbers>> values;
  for (size_t set = 0; set < field.uniform.size(); ++set) {
    if (sets.contains(set)) values.insert(field.uniform[set]);
  }
  return values;
}

void forget_uniform_values(Symbol& field, const SetMask& sets) {
  for (size_t set = 0; set < field.uniform.size(); ++set) {
    if (sets.contains(set)) field.uniform[set].reset();
  }
}

/// A field is state if it is ever read as an earlier pass, round or order of the particles left it. `fresh`
/// is what has been written since. Returns whether any of the steps [begin, end) may sort.
bool classify_reads(const Steps& steps, size_t begin, size_t end, Touched fresh, Fields& fields) {
  bool sorts = false;
  for (size_t k = begin; k < end; k = end_of_body(steps, k)) {
    const Access& access = steps[k].access;
    for (const auto& [index, sets] : access.reads) {
      const auto field = fields.find(index);
      if (field == fields.end() || field->second.kind == Keeping::state) continue;
      const bool outlives = !(sets - fresh[index]).empty() || access.buffers.contains(index);
      field->second.kind = outlives ? Keeping::state : Keeping::scratch;
    }
    if (steps[k].trigger == Trigger{}) merge(fresh, access.writes);
    if (classify_reads(steps, k + 1, end_of_body(steps, k), {}, fields) || access.sorts) {
      fresh.clear();
      sorts = true;
    }
  }
  return sorts;
}

void classify_fields(const Plan& plan, const std::vector<int>& written_out, Fields& fields) {
  for (const Steps& steps : plan.lists) classify_reads(steps, 0, steps.size(), {}, fields);
  for (const char* name : {"r", "id", "particle.set"}) fields[plan.index_of(name)].kind = Keeping::state;
  for (const int index : written_out) {
    if (uniform_values(plan.symbols[index], every_set).contains(std::nullopt))
      fields[index].kind = Keeping::state;
  }
}

void find_set_up_fields(const Plan& plan, const std::vector<int>& written_out, Fields& fields) {
  std::set<int> lasting(written_out.begin(), written_out.end());
  for (const Phase phase : {Phase::steps, Phase::probes, Phase::samples}) {
    for (const Step& step : plan.steps(phase)) {
      for (const Touched* touched : {&step.access.reads, &step.access.writes}) {
        for (const auto& [index, sets] : *touched) lasting.insert(index);
      }
      for (const int index : step.access.births.value_or(Births()).inherited) lasting.insert(index);
    }
  }
  for (auto& [index, field] : fields)
    field.ends_with_set_up = plan.symbols[index].is_models && !lasting.contains(index);
}

/// Launches take what is uniform as a constant. Any other tool looks for it in the buffer.
Touched read_from_buffers(const Plan& plan) {
  Touched reads;
  for (const Step* step : plan.all_steps()) {
    if (step->formulas.empty()) merge(reads, step->access.reads);
    const Births births = step->access.births.value_or(Births());
    for (const int index : births.inherited) reads[index] |= births.from | births.into;
  }
  return reads;
}

void find_idle_families(const Plan& plan, Fields& fields) {
  Touched reads = read_from_buffers(plan);
  for (auto& [index, field] : fields) {
    for (int family = 0; family < family_count && field.kind != Keeping::none; ++family) {
      if (reads[index] == every_set || reads[index].meets(plan.families[family])) continue;
      const auto values = uniform_values(plan.symbols[index], plan.families[family]);
      if (values.size() <= 1)
        field.idle[family] = values.empty() ? Numbers(plan.symbols[index].components) : *values.begin();
    }
  }
}

/// A field takes memory only in the families that have it, if those never gain particles and no frame needs
/// the field.
void find_homes(const Plan& plan, const std::vector<int>& written_out, const std::set<FamilySpan>& homes,
                Fields& fields) {
  SetMask growing;
  for (const Step* step : plan.all_steps()) growing |= step->access.births.value_or(Births()).into;
  const Touched reads = read_from_buffers(plan);
  for (auto& [index, field] : fields) {
    if ((plan.symbols[index].is_built_in && field.kind != Keeping::scratch) || reads.contains(index) ||
        std::ranges::count(written_out, index) > 0)
      continue;
    const auto span = FamilySpan::covering([&idle = field.idle](int family) { return !idle[family]; });
    const auto grows = [&](const SetMask& family) { return growing.meets(family); };
    if (homes.contains(span) &&
        std::none_of(plan.families.begin() + span.first, plan.families.begin() + span.end, grows))
      field.home = span;
  }
}

/// Scratch fields share a buffer if the steps that touch one all come before those that touch the other.
void share_scratch(const Plan& plan, Fields& fields) {
  struct Life {
    int field;
    size_t first, last;
  };
  std::map<int, Life> lives;
  const std::vector<const Step*> steps = plan.all_steps();
  for (size_t k = 0; k < steps.size(); ++k) {
    for (const Touched* touched : {&steps[k]->access.reads, &steps[k]->access.writes}) {
      for (const auto& [index, sets] : *touched) {
        if (fields.contains(index) && fields[index].kind == Keeping::scratch)
          lives.try_emplace(index, Life{index, k, k}).first->second.last = k;
      }
    }
  }
  std::vector<Life> by_start;
  by_start.reserve(lives.size());
  for (const auto& [index, life] : lives) by_start.push_back(life);
  std::ranges::stable_sort(by_start, {}, &Life::first);
  std::vector<Life> tenants;
  for (const Life& life : by_start) {
    const auto vacated = std::ranges::find_if(tenants, [&](const Life& tenant) {
      return tenant.last < life.first && plan.symbols[tenant.field].bytes == plan.symbols[life.field].bytes &&
             fields[tenant.field].home == fields[life.field].home;
    });
    fields[life.field].owner = vacated != tenants.end() ? fields[vacated->field].owner : life.field;
    if (vacated != tenants.end()) tenants.erase(vacated);
    tenants.push_back(life);
  }
}

}  // namespace

Touched all_writes(const Plan& plan) {
  Touched writes;
  for (const Step* step : plan.all_steps()) merge(writes, step->access.writes);
  return writes;
}

void settle_uniform_values(Plan& plan) {
  for (const auto& [index, sets] : all_writes(plan)) forget_uniform_values(plan.symbols[index], sets);
  // A kernel chooses among a field's uniform values one by one. Past a few, a load is quicker.
  constexpr size_t most_values = 6;
  for (Symbol& symbol : plan.symbols) {
    for (const SetMask& family : plan.families) {
      if (uniform_values(symbol, family).size() > most_values) forget_uniform_values(symbol, family);
    }
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const Step* step : plan.all_steps()) {
      if (const auto& births = step->access.births; births && !births->keeps_set)
        has_changed |= mix_in(*births, plan);
    }
  }
}

Fields plan_storage(const Plan& plan, const std::vector<int>& written_out,
                    const std::set<FamilySpan>& homes) {
  Fields fields;
  for (int index = 0; index < std::ssize(plan.symbols); ++index) {
    if (plan.symbols[index].is_field) fields[index] = {};
  }
  classify_fields(plan, written_out, fields);
  find_set_up_fields(plan, written_out, fields);
  find_idle_families(plan, fields);
  find_homes(plan, written_out, homes, fields);
  share_scratch(plan, fields);
  return fields;
}

std::array<std::optional<SetMask>, family_count> plan_visitors(const Plan& plan) {
  std::array<std::optional<SetMask>, family_count> visitors;
  for (const Step* step : plan.all_steps()) {
    for (const auto& [on, from] : step->access.pairs) {
      for (int family = 0; family < family_count; ++family) {
        if (from.meets(plan.families[family])) visitors[family] = visitors[family].value_or(SetMask()) | on;
      }
    }
  }
  return visitors;
}

}  // namespace sphlume
