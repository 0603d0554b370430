// `kernel`: a file of OpenCL C, compiled as AQUAgpusph compiles it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "aquagpusph/includes.hpp"
#include "aquagpusph/tools.hpp"
#include "core/files.hpp"
#include "launch/user_code.hpp"

namespace sphlume::aquagpusph {
namespace {

namespace fs = std::filesystem;

/// Small groups keep all of a GPU busy to the end of a launch.
constexpr size_t group_size = 64;

class KernelTool : public Tool {
 public:
  KernelTool(const Element& element, Context& context) {
    build(element, context);
    kernel_.with();
    for (const Parameter& parameter : kernel_.parameters()) bind(parameter, element, context);
    if (element.get("n", "").value.empty()) return;
    const double threads = Expression(element.at("n"), {Number::f64}, context.server).number();
    if (!(threads >= 0 && threads <= UINT32_MAX))
      throw CaseError(element.where, fmt::format("'n' cannot be {}.", threads));
    threads_ = static_cast<size_t>(threads);
  }

  [[nodiscard]] Access access() const override { return access_; }

  void run(CalcServer& server) override {
    kernel_.with();
    for (const Variable* argument : arguments_) add(*argument, server);
    server.device.launch(kernel_, (threads_ + group_ - 1) / group_, group_);
  }

 private:
  /// LOCAL_MEM_SIZE changes what many kernels do, so it is left out only if they cannot take it.
  void build(const Element& element, Context& context) {
    const fs::path path = element.at("path").value;
    const std::string byte_order_mark = "\xEF\xBB\xBF";
    Text code{read_file(path, element.where), {path.string(), 1}};
    if (code.value.starts_with(byte_order_mark)) code.value.erase(0, byte_order_mark.size());
    ProgramSource source{with_line_numbers(code),
                         fmt::format("-w -cl-kernel-arg-info {} -D{} -DX{}{}", context.compile_flags,
                                     fmt::join(context.layout.defines(), " -D"),
                                     8 * Type{context.layout.index}.bytes(), context.definitions),
                         {path.parent_path()}};
    if (!context.description.root.empty()) source.include_folders.push_back(context.description.root);
    source.fingerprint = fingerprint_of(path, source.include_folders);
    Device& device = context.server.device;
    for (const bool with_local_memory : {true, false}) {
      ProgramSource variant = source;
      if (with_local_memory) variant.options += fmt::format(" -DLOCAL_MEM_SIZE={}", group_size);
      try {
        kernel_ = entry_of(device.build_foreign(variant), element);
      } catch (const BuildError& error) {
        if (with_local_memory) continue;
        throw blame(code, error);
      }
      group_ = std::min(group_size, device.largest_group(kernel_));
      if (group_ > 0) return;
    }
    throw CaseError(element.where, "this kernel needs more local memory than the device has.");
  }

  static Kernel entry_of(const Program& program, const Element& element) {
    const std::string& entry = element.at("entry_point").value;
    if (program.contains(entry)) return program.at(entry);
    std::vector<std::string> names;
    for (const auto& [name, kernel] : program) names.push_back(name);
    throw CaseError(element.where, fmt::format("'{}' has no kernel '{}'. {}", element.at("path").value, entry,
                                               suggest(entry, names)));
  }

  /// Cases mix the names of types, so only what the driver refuses is refused.
  void bind(const Parameter& parameter, const Element& element, Context& context) {
    const auto refuse = [&](const std::string& cause) {
      return CaseError(element.where, fmt::format("the parameter '{}' in {} {}", parameter.name,
                                                  element.at("path").value, cause));
    };
    Variables& variables = context.server.variables;
    const Variable* variable = variables.find(parameter.name);
    if (variable == nullptr)
      throw refuse("is no declared variable. " + suggest(parameter.name, variables.names({})));
    if (parameter.is_local || parameter.is_pointer == variable->is_scalar())
      throw refuse(variable->is_scalar() ? "is a scalar, and must be passed by value."
                                         : "is an array, and must be a __global pointer.");
    try {
      add(*variable, context.server);
    } catch (const RunError&) {
      throw refuse(fmt::format("is a {}, which has another size than the variable's {}.", parameter.type,
                               name_of(variable->type)));
    }
    parameter.is_pointer && !parameter.is_const ? access_.write_buffer(*variable)
                                                : access_.read_buffer(*variable);
    arguments_.push_back(variable);
    threads_ = std::max<size_t>(threads_, variable->length);
  }

  void add(const Variable& variable, CalcServer& server) {
    variable.is_scalar() ? kernel_.add_bytes(server.scalars.bytes_of(variable).data(), variable.type.bytes())
                         : kernel_.add(variable.buffer);
  }

  Kernel kernel_;
  std::vector<const Variable*> arguments_;
  Access access_;
  size_t threads_ = 0;
  size_t group_ = 0;
};

}  // namespace

Made make_kernel(const Element& element, Context& context) {
  return std::make_shared<KernelTool>(element, context);
}

}  // namespace sphlume::aquagpusph
