// `set` with `out` and `value`: one value into every element of a variable.
#include "launch/operands.hpp"
#include "server/scalar_formula.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class FillTool : public Tool {
 public:
  FillTool(const Declaration& declaration, CalcServer& server)
      : out_(server.variables.get(declaration.element.at("out"), declaration.scope)),
        value_(declaration.element.at("value"), declaration.scope, server.variables, out_.type) {
    const Element& element = declaration.element;
    if (element.has_text())
      throw CaseError(element.where, "give a set tool either statements, or 'out' and 'value'.");
    if (out_.is_position())
      throw CaseError(element.where,
                      R"(this would put all particles in one place. Move them in a tool of type="each".)");
    require_writable(out_, element.where);
  }

  [[nodiscard]] Access access() const override {
    Access access{.reads = value_.reads()};
    access.write_buffer(out_);
    return access;
  }

  void run(CalcServer& server) override {
    const std::vector<std::byte> value = pack(value_.now(server), out_.type);
    out_.is_scalar() ? server.scalars.set(out_, value)
                     : server.device.fill(out_.buffer, value, server.length_of(out_));
  }

 private:
  const Variable& out_;
  ScalarFormula value_;
};

}  // namespace

std::shared_ptr<Tool> make_fill(const Declaration& declaration, CalcServer& server) {
  return construct<FillTool>(declaration, server);
}

}  // namespace sphlume
