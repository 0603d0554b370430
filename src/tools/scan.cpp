// `scan`: the running sum, minimum or maximum of an array.
#include "primitives/scan.hpp"

#include <fmt/format.h>

#include "launch/operands.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class ScanTool : public Tool {
 public:
  ScanTool(const Declaration& declaration, CalcServer& server)
      : in_(input_operand(declaration, "in", server)),
        out_(output_operand(declaration, "out", in_.type, server)),
        form_(declaration.element.choice("inclusive", {"true", "false"}) == "true" ? Scan::Form::inclusive
                                                                                   : Scan::Form::exclusive),
        scan_(server.device,
              Combination::named(declaration.element.choice("op", {"sum", "min", "max"}), in_.type)) {
    if (in_.is_field() || out_.is_field()) {
      throw CaseError(declaration.element.where,
                      fmt::format("a scan takes plain arrays, but '{}' is a field, whose order changes. "
                                  "Copy it to or from an array.",
                                  (in_.is_field() ? in_ : out_).name));
    }
    require_room(in_, out_, declaration.element.where, server);
  }

  [[nodiscard]] Access access() const override {
    Access access;
    access.read_buffer(in_);
    access.write_buffer(out_);
    return access;
  }

  void run(CalcServer& /*server*/) override { scan_.run(in_.buffer, in_.length, form_, out_.buffer); }

 private:
  const Variable& in_;
  const Variable& out_;
  Scan::Form form_;
  Scan scan_;
};

}  // namespace

ToolType scan_type() {
  return {.name = "scan",
          .summary =
              "Computes the running (prefix) sum, minimum or maximum of an array, reproducibly to the bit.",
          .attributes = {{"in", "name", "The input array, of any type", true},
                         {"out", "name",
                          "The output array, of the same type and length as the input. It may be `in` itself",
                          true},
                         {"op", "text", "The operation: `sum`, `min` or `max`. Default: `sum`"},
                         {"inclusive", "flag",
                          "Whether each element is included in its own result. Default: `true`"}},
          .make = construct<ScanTool>};
}

}  // namespace sphlume
