// `reduction`: a field or an array to one value.
#include "primitives/reduction.hpp"

#include <fmt/format.h>

#include "tools/operands.hpp"
#include "tools/registry.hpp"
#include "tools/user_code.hpp"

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

  void prepare(CalcServer& server) override { view_.prepare(server); }

  void run(CalcServer& server) override {
    const Buffer sets = in_.is_field() ? server.variables["particle.set"].buffer : Buffer();
    reduction_.run({view_.open(server), server.length_of(in_), sets, on_}, server.scalars.for_writing(),
                   out_.offset);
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
    Numbers null(in_.type.components(), op == "sum" ? 0 : op == "min" ? HUGE_VAL : -HUGE_VAL);
    if (element.has("null"))
      null = server.variables.evaluate(element.at("null"), in_.type, declaration.scope);
    if (element.has_text()) {
      return compile_users(element.text, [&](const std::string& statement) {
        return Reduction(server.device, in_.type, statement, null);
      });
    }
    const std::string statement =
        op == "sum" ? "c = a + b;" : fmt::format("c = {}{}(a, b);", in_.type.is_integer() ? "" : "f", op);
    return {server.device, in_.type, statement, null};
  }

  const Variable& in_;
  const Variable& out_;
  PlainView view_;
  Reduction reduction_;
  SetMask on_ = every_set;
};

}  // namespace

ToolType reduction_type() {
  return {.name = "reduction",
          .required = {"in", "out"},
          .optional = {"op", "null", "on"},
          .takes_text = true,
          .make = construct<ReductionTool>};
}

}  // namespace sphlume
