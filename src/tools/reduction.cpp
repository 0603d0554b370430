// `reduction`: a field or an array to one value.
#include "primitives/reduction.hpp"

#include <fmt/format.h>

#include "launch/operands.hpp"
#include "launch/user_code.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class ReductionTool : public Tool {
 public:
  ReductionTool(const Declaration& declaration, CalcServer& server)
      : in_(input_operand(declaration, "in", server)),
        out_(server.variables.get(declaration.element.at("out"), declaration.scope)),
        view_(in_),
        reduction_(compile(declaration, server)) {
    const Element& element = declaration.element;
    if (!out_.is_scalar())
      throw CaseError(element.where,
                      fmt::format("'out' must be a single value, which '{}' is not.", out_.name));
    require_writable(out_, element.where);
    require_type(out_, in_.type, element.where);
    if (!element.has("on")) return;
    if (!in_.is_field())
      throw CaseError(element.where,
                      fmt::format("'on' picks sets of particles, but '{}' is a plain array.", in_.name));
    on_ = server.particles.sets.parse(element.at("on"));
  }

  [[nodiscard]] Access access() const override {
    Access access{.writes = {{out_.index, every_set}}};
    access.read_buffer(in_);
    return access;
  }

  void prepare(CalcServer& server) override {
    view_.prepare(server);
    chosen_ = server.device.upload(on_.bitmap());
  }

  void run(CalcServer& server) override {
    const Buffer sets = in_.is_field() ? server.variables["particle.set"].buffer : Buffer();
    reduction_.run({view_.open(server), server.length_of(in_), sets, chosen_, in_.is_field()},
                   server.scalars.for_writing(out_), out_.offset);
  }

 private:
  [[nodiscard]] Reduction compile(const Declaration& declaration, CalcServer& server) const {
    const Element& element = declaration.element;
    if (element.has("op") == element.has_text() || (element.has_text() && !element.has("null"))) {
      throw CaseError(
          element.where,
          R"(give a reduction either 'op' (sum, min or max), or 'null' and a statement such as "c = a * b;".)");
    }
    const std::string op = element.choice("op", {"sum", "min", "max"});
    Combination how = Combination::named(op, in_.type);
    if (element.has("null"))
      how.null = server.variables.evaluate(element.at("null"), in_.type, declaration.scope);
    if (!element.has_text()) return {server.device, how};
    return compile_users(element.text, [&](const std::string& statement) {
      return Reduction(server.device, {in_.type, statement, how.null});
    });
  }

  const Variable& in_;
  const Variable& out_;
  PlainView view_;
  Reduction reduction_;
  SetMask on_ = every_set;
  Buffer chosen_;
};

}  // namespace

ToolType reduction_type() {
  return {
      .name = "reduction",
      .summary =
          "Reduces a field or an array of numbers, vectors or matrices to one value, reproducibly to the "
          "bit. `op` acts on each component.",
      .attributes = {{"in", "name", "A field or an array to read", true},
                     {"out", "name", "The `Variable` that receives the result, of the same type as the input",
                      true},
                     {"op", "text", "The operation: `sum`, `min` or `max`"},
                     {"null", "value",
                      "The initial value, which enters the reduction once and is the result for an empty "
                      "input. Custom code requires it"},
                     {"on", "names", "The sets whose particles are included. Default: all"}},
      .text =
          "A custom operation instead of `op`: OpenCL C that sets `c` from `a` and `b`, as in `c = a * b;`. "
          "Its result must not depend on the order. For matrices it acts on each row",
      .make = construct<ReductionTool>};
}

}  // namespace sphlume
