// `nodes` passes values between a solid's particles and its nodes, and runs the nodes' own tools.
#include "particles/diagnostics.hpp"
#include "tools/registry.hpp"
#include "tools/ties.hpp"

namespace sphlume {
namespace {

size_t set_with_nodes(const Declaration& declaration, CalcServer& server) {
  const Text& name = declaration.element.at("on");
  const std::optional<size_t> set = server.particles.sets.parse(name).single();
  if (set && server.particles.sets.all()[*set].has_nodes) return *set;
  throw CaseError(name.where, "'on' must name one set that has nodes.");
}

/// What the exchange does to the fields of one side.
Access tied_access(std::optional<int> Variable::*written, std::optional<int> Variable::*read, size_t set,
                   Variables& variables) {
  Access access;
  for (const auto& [target, source] : Kinship::transfers(written, variables))
    access.write_buffer(variables[target], SetMask::of(set));
  for (const auto& [target, source] : Kinship::transfers(read, variables))
    access.read_buffer(variables[source], SetMask::of(set));
  return access;
}

/// Stands among the nodes' own tools and runs nothing. It tells their plan what the particles give and take.
class OnNodes : public Tool {
 public:
  OnNodes(const Declaration& declaration, CalcServer& server)
      : access_(tied_access(&Variable::from_particles, &Variable::from_nodes,
                            set_with_nodes(declaration, server), server.variables)) {}

  [[nodiscard]] Access access() const override { return access_; }
  void run(CalcServer& /*server*/) override {}

 private:
  Access access_;
};

class ToNodes : public Tool {
 public:
  ToNodes(const Declaration& declaration, CalcServer& server)
      : set_(set_with_nodes(declaration, server)),
        is_set_up_(declaration.element.get("run", "").value == "setup"),
        only_follows_(declaration.element.flag("follows")) {
    if (is_set_up_ || only_follows_) {
      for (const auto& [target, source] : Kinship::transfers(&Variable::from_nodes, server.variables))
        access_.write_buffer(server.variables[target], SetMask::of(set_));
    } else {
      access_ = tied_access(&Variable::from_nodes, &Variable::from_particles, set_, server.variables);
    }
    for (const Variable& scalar : server.variables) {
      if (scalar.is_scalar() && scalar.from_nodes) access_.writes[scalar.index] = every_set;
    }
  }

  [[nodiscard]] Access access() const override { return access_; }

  void prepare(CalcServer& server) override {
    if (!server.ties.contains(set_)) server.ties[set_] = std::make_shared<Ties>(server, set_);
    CalcServer& nodes = *server.coarsest().nodes.at(set_);
    Touched written;
    for (const Tool* tool : nodes.all_tools()) merge(written, tool->access().writes);
    const auto is_kept = [](const Variable& scalar) { return scalar.storage == Variable::Storage::block; };
    for (const Variable& own : server.variables) {
      const Variable& theirs = nodes.variables[own.index];
      if (is_kept(own) && is_kept(theirs) && !written.contains(own.index)) given_.emplace_back(&theirs, &own);
      if (is_kept(own) && own.from_nodes && written.contains(*own.from_nodes))
        taken_.emplace_back(&own, &nodes.variables[*own.from_nodes]);
    }
  }

  void run(CalcServer& server) override {
    Ties& ties = *server.ties.at(set_);
    CalcServer& nodes = *server.coarsest().nodes.at(set_);
    if (!is_set_up_ && !only_follows_) ties.collect();
    if (server.finer == nullptr && !only_follows_) {
      nodes.scalars.take(given_, server.scalars);
      nodes.clock.t = server.clock.t;
      nodes.clock.steps = server.clock.steps;
      const Alone alone(server.device);
      nodes.run(is_set_up_ ? Phase::setup : Phase::steps);
      check_health(nodes.particles, nodes.scalars);
      server.device.charge_to(name);
    }
    ties.hand_down();
    server.scalars.take(taken_, nodes.scalars);
  }

  void serialize(const State& state, CalcServer& server) override {
    if (state.is_loading()) server.ties.at(set_)->forget();
  }

 private:
  size_t set_;
  bool is_set_up_, only_follows_;
  Access access_;
  ScalarBlock::Transfers given_, taken_;
};

}  // namespace

ToolType nodes_type() {
  return {.name = "nodes",
          .summary =
              "Transfers values from a solid's particles to its [nodes](components.md#nodes), runs the "
              "nodes' tools once, and transfers the results back. Among the nodes' own tools, it only "
              "declares that transfer.",
          .attributes =
              {{"on", "names", "The solid that has the nodes", true},
               {"follows", "flag",
                "Whether the tool only transfers the nodes' values to the particles. Default: `false`"}},
          .make = [](const Declaration& declaration, CalcServer& server) {
            return (server.host != nullptr ? construct<OnNodes> : construct<ToNodes>)(declaration, server);
          }};
}

}  // namespace sphlume
