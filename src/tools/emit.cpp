// `emit`: particles bear new ones, where they stand.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "launch/operands.hpp"
#include "launch/parents.hpp"
#include "particles/diagnostics.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class Emit : public Tool {
 public:
  Emit(const Declaration& declaration, CalcServer& server)
      : wishes_(server.variables.get(declaration.element.at("where"), declaration.scope)) {
    const Element& element = declaration.element;
    Variables& variables = server.variables;
    if (!wishes_.is_field() || wishes_.type != variables["p"].type)
      throw CaseError(
          element.where,
          fmt::format("'where' must name a <Field> of the type float, and '{}' is none.", wishes_.name));
    births_ = {server.particles.sets.parse(element.at("on")),
               server.particles.sets.parse(element.at("into")),
               {variables["r"].index},
               element.flag("clones")};
    for (const Text& listed : split_list(element.get("copies", ""))) {
      const Variable& field = variables.get(listed, declaration.scope);
      if (!field.is_field() || !field.is_writable())
        throw CaseError(listed.where,
                        fmt::format("'{}' is no field that a new particle can take over.", listed.value));
      births_.inherited.push_back(field.index);
    }
    for (const Variable& field : variables.fields()) {
      const bool is_kept =
          field.is_users || (births_.keeps_set && field.is_writable() && !field.is_position());
      if (is_kept && &field != &wishes_) births_.inherited.push_back(field.index);
    }
    if (births_.keeps_set && births_.into != births_.from)
      throw CaseError(element.where,
                      "clones are of their parents' sets, so 'into' must be the same as 'on'.");
    if (element.has("tells")) told_ = &output_operand(declaration, "tells", {Number::i64}, server);
  }

  [[nodiscard]] Access access() const override {
    Access access{.sorts = true, .births = births_};
    access.read_buffer(wishes_);
    if (told_ != nullptr) access.write_buffer(*told_, births_.from);
    return access;
  }

  void prepare(CalcServer& server) override { parents_.prepare(births_.from, server); }

  void run(CalcServer& server) override {
    std::vector<Parent> parents = parents_.find(wishes_, server);
    for (Parent& parent : parents) parent.set = set_for(parent, server);
    if (!parents_.bear(parents, server.particles)) return;
    if (told_ != nullptr) parents_.tell(*told_, server);
    parents_.inherit(births_.inherited, server.particles, server.particles);
  }

 private:
  [[nodiscard]] size_t set_for(const Parent& parent, const CalcServer& server) const {
    if (births_.keeps_set) return parent.set;
    if (const auto only = births_.into.single()) return *only;
    const float set = parent.wish - 1;
    if (set >= 0 && set < max_sets && set == std::floor(set) &&
        births_.into.contains(static_cast<size_t>(set)))
      return static_cast<size_t>(set);
    throw RunError(fmt::format(
        "{} finds {} = {} in {}. It must be 0, or 1 more than the number of one of these sets: {}.", title(),
        wishes_.name, parent.wish, describe_particle(server.particles, parent.slot),
        server.particles.sets.describe(births_.into)));
  }

  const Variable& wishes_;
  const Variable* told_ = nullptr;
  Births births_;
  Parents parents_;
};

}  // namespace

ToolType emit_type() {
  return {
      .name = "emit",
      .summary =
          "Creates one new particle at the position of each selected parent. The new particle gets a new id, "
          "and inherits the case's own fields from its parent. Any other field takes its initial value in "
          "the new particle's set, or 0 if that was not uniform. Tools see the particle from the next sweep "
          "over the particles, or once the block or the step has ended. Storage grows automatically.",
      .attributes =
          {{"on", "names", "The sets of the parent particles", true},
           {"into", "names", "The set of the new particles, or a list of sets", true},
           {"where", "name",
            "A field that is non-zero for each parent. If `into` is a list, its value is the target's "
            "`particle.set` plus 1",
            true},
           {"copies", "names", "A list of further fields to inherit from the parent, such as `m, u`"},
           {"clones", "flag",
            "Whether the new particle inherits its parent's set and all its fields. Default: `false`"},
           {"tells", "name",
            "A field of type long, in which the parent receives the new particle's id plus 1"}},
      .make = construct<Emit>};
}

}  // namespace sphlume
