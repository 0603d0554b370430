// `finer` runs the next finer level of spacing, and `coarser` stands for that on the level which is run.
#include <fmt/format.h>

#include "launch/kinship.hpp"
#include "launch/operands.hpp"
#include "launch/parents.hpp"
#include "server/scalar_formula.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

const Variable& field_of(const Declaration& tool, const char* attribute, Number number, CalcServer& server) {
  const Variable& field = server.variables.get(tool.element.at(attribute), tool.scope);
  if (!field.is_field())
    throw CaseError(tool.element.where, fmt::format("'{}' must name a <Field>.", attribute));
  require_type(field, {number}, tool.element.where);
  return field;
}

/// What the engine does to a level's fields, as the coarser of two or as the finer.
Access exchange_access(std::optional<int> Variable::*written, std::optional<int> Variable::*read,
                       CalcServer& server) {
  const SetMask& fluids = server.particles.sets.mask_of(Family::fluids);
  Access access;
  for (const auto& [target, source] : Kinship::transfers(written, server.variables))
    access.writes[target] = fluids;
  for (const auto& [target, source] : Kinship::transfers(read, server.variables))
    access.read_buffer(server.variables[source], fluids);
  access.read_buffer(server.variables["m"], fluids);
  return access;
}

class Coarser : public Tool {
 public:
  Coarser(const Declaration& declaration, CalcServer& server)
      : access_(exchange_access(&Variable::from_coarser, &Variable::from_finer, server)) {
    const SetMask& fluids = server.particles.sets.mask_of(Family::fluids);
    access_.write_buffer(field_of(declaration, "link", Number::i64, server), fluids);
    access_.write_buffer(field_of(declaration, "number", Number::i32, server), fluids);
    access_.births = {fluids, every_set, {}};
  }

  [[nodiscard]] Access access() const override { return access_; }
  void run(CalcServer& /*server*/) override {}

 private:
  Access access_;
};

class Finer : public Tool {
 public:
  Finer(const Declaration& declaration, CalcServer& server)
      : is_set_up_(declaration.element.get("run", "").value == "setup"),
        link_(field_of(declaration, "link", Number::i64, server)),
        number_(field_of(declaration, "number", Number::i32, server)),
        births_(field_of(declaration, "births", server.variables["m"].type.number, server)),
        regroups_(ScalarFormula::condition(declaration.element.at("regroups"), declaration.scope,
                                           server.variables)),
        access_(exchange_access(&Variable::from_finer, &Variable::from_coarser, server)) {
    access_.read_buffer(births_, server.particles.sets.mask_of(Family::fluids));
    merge(access_.reads, regroups_.reads());
    for (const Variable& scalar : server.variables) {
      if (scalar.is_scalar() && scalar.from_finer) access_.writes[scalar.index] = every_set;
    }
  }

  [[nodiscard]] Access access() const override { return access_; }

  void prepare(CalcServer& server) override {
    kinship_ = Kinship::between(server, link_.index);
    parents_.prepare(server.particles.sets.mask_of(Family::fluids), server);
  }

  void run(CalcServer& server) override {
    CalcServer& fine = *server.finer;
    const bool regroups = is_set_up_ || regroups_.holds(server);
    const double dt = server.value_of(server.variables["dt"]).front();
    if (is_set_up_) kinship_->link_to_nearest();
    if (regroups && !is_set_up_) bear_children(server);
    fine.take_scalars(server);
    kinship_->hand_down();
    is_set_up_ ? fine.run(Phase::setup) : catch_up(fine, server.clock, dt);
    server.device.charge_to(name);
    server.take_scalars(fine);
    if (regroups) kinship_->forget();
    kinship_->collect();
    // Some children have other parents now.
    if (regroups) kinship_->hand_down();
  }

  void serialize(const State& state, CalcServer& /*server*/) override {
    if (state.is_loading()) kinship_->forget();
  }

 private:
  static void catch_up(CalcServer& fine, Clock& clock, double dt) {
    fine.clock.t = clock.t;
    fine.clock.end = clock.t + dt;
    while (fine.clock.t < fine.clock.end) {
      fine.run(Phase::steps);
      if (fine.after_step) fine.after_step();
    }
    clock.stopped = clock.stopped || std::exchange(fine.clock.stopped, false);
  }

  void bear_children(CalcServer& server) {
    CalcServer& fine = *server.finer;
    std::vector<Parent> children;
    for (Parent parent : parents_.find(births_, server)) {
      constexpr float most = 1000;
      for (; static_cast<float>(parent.child) < std::min(parent.wish, most); ++parent.child)
        children.push_back(parent);
    }
    if (!parents_.bear(children, fine.particles)) return;
    parents_.inherit({server.variables["r"].index}, server.particles, fine.particles);
    const auto give = [&](const Variable& field, auto value_of) {
      std::vector<decltype(value_of(children.front()))> values(children.size());
      std::ranges::transform(children, values.begin(), value_of);
      server.device.write(fine.variables[field.index].buffer, std::as_bytes(std::span(values)),
                          parents_.first_slot() * field.type.bytes());
    };
    give(link_, [](const Parent& parent) { return parent.id + 1; });
    give(number_, [](const Parent& parent) { return parent.child + 1; });
    fine.particles.update_neighbours(fine.scalars);
    server.device.charge_to(name);
  }

  bool is_set_up_;
  const Variable &link_, &number_, &births_;
  ScalarFormula regroups_;
  Access access_;
  std::unique_ptr<Kinship> kinship_;
  Parents parents_;
};

std::shared_ptr<Tool> make_finer(const Declaration& declaration, CalcServer& server) {
  if (server.level() < server.variables.finest_level()) return std::make_shared<Finer>(declaration, server);
  throw CaseError(declaration.element.where,
                  R"(there is no finer level. Give this tool enabled="case.finest_level > case.level".)");
}

}  // namespace

std::vector<ToolType> level_types() {
  const Attribute link{"link", "name",
                       "A field of type long, in which a child particle holds its parent's id plus 1", true};
  const Attribute number{"number", "name",
                         "A field of type int, which numbers the new children of each parent from 1", true};
  return {
      {.name = "finer",
       .summary = "Advances the next finer [refinement level](refinement.md#in-a-preset) to the end of this "
                  "step. Beforehand, that level's variables receive their `coarser` values. Afterwards, this "
                  "level's receive their `finer` values. With `run=\"setup\"` it first assigns each finer "
                  "particle a parent: the nearest particle of the same set on this level.",
       .attributes = {link,
                      number,
                      {"regroups", "text",
                       "A condition on scalars that must hold for children to be created or to change parent",
                       true},
                      {"births", "name",
                       "A field with the number of children to create at each particle's position", true}},
       .make = make_finer},
      {.name = "coarser",
       .summary =
           "Declares what the coarser level's `finer` tool does to this level. It computes nothing itself.",
       .attributes = {link, number},
       .make = construct<Coarser>}};
}

}  // namespace sphlume
