// `kernel`: the user's own OpenCL C, with each parameter bound to the variable of its name.
#include <fmt/format.h>

#include "core/files.hpp"
#include "tools/operands.hpp"
#include "tools/registry.hpp"
#include "tools/user_code.hpp"

namespace sphlume {
namespace {

Text source_of(const Element& element) {
  if (element.has("path") == element.has_text()) {
    throw CaseError(element.where, "give a kernel tool either 'path', or OpenCL C between its tags.");
  }
  if (element.has_text()) return element.text;
  const std::filesystem::path path = path_beside(element.at("path"));
  return {read_file(path, element.where), {path.string(), 1}};
}

Kernel entry_of(const Program& program, const Element& element) {
  std::vector<std::string> names;
  for (const auto& [name, kernel] : program) names.push_back(name);
  if (names.empty()) throw CaseError(element.where, "this code has no __kernel function.");
  const std::string entry = element.get("entry", names.size() == 1 ? names.front() : "").value;
  if (program.contains(entry)) return program.at(entry);
  throw CaseError(element.where, fmt::format("'entry' must name the kernel to run. Choose from: {}.",
                                             fmt::join(names, ", ")));
}

/// Drivers differ in whether they report a typedef's name or what it stands for.
bool fits(const std::string& declared, const Type& type) {
  if (type.rank == Rank::vector &&
      (type.dims == 2 ? declared == "float2" : declared == "float3" || declared == "float4"))
    return true;
  return declared == type.name() ||
         (type.name().starts_with('u') && declared == "unsigned " + type.name().substr(1));
}

class KernelTool : public Tool {
 public:
  KernelTool(const Declaration& declaration, CalcServer& server) {
    const Element& element = declaration.element;
    const Text source = source_of(element);
    const Program program = compile_users(source, [&](const std::string& code) {
      return server.device.build_inspectable(code, {fmt::format("DIMS={}", server.variables.dims())});
    });
    kernel_ = entry_of(program, element);
    if (element.has("threads") && element.at("threads").value != "N") {
      threads_ = server.variables.count(element, "threads", UINT32_MAX, declaration.scope);
    }
    for (const Parameter& parameter : kernel_.parameters()) bind(parameter, declaration, source, server);
  }

  [[nodiscard]] Access access() const override { return access_; }

  void prepare(CalcServer& server) override {
    for (Argument& argument : arguments_) argument.view.prepare(server);
  }

  void run(CalcServer& server) override {
    kernel_.with();
    for (Argument& argument : arguments_) {
      if (argument.variable->is_scalar()) {
        const std::vector<std::byte> value = pack(server.value_of(*argument.variable), argument.type);
        kernel_.add_bytes(value.data(), value.size());
      } else {
        kernel_.add(argument.view.open(server));
      }
    }
    server.device.launch_exactly(kernel_, threads_.value_or(server.particles.count()));
    for (Argument& argument : arguments_) {
      if (access_.writes.contains(argument.variable->index)) argument.view.commit(server);
    }
  }

 private:
  struct Argument {
    const Variable* variable;
    Type type;
    PlainView view;
  };

  void bind(const Parameter& parameter, const Declaration& declaration, const Text& source,
            CalcServer& server) {
    const Location here = declaration.element.where;
    // OpenCL's names have no dots, so `model_c0` stands for `model.c0`.
    std::string wanted = parameter.name;
    if (const size_t mark = wanted.find('_');
        mark != std::string::npos && server.variables.find(wanted, declaration.scope) == nullptr) {
      const std::string dotted = wanted.substr(0, mark) + "." + wanted.substr(mark + 1);
      if (server.variables.find(dotted, declaration.scope) != nullptr) wanted = dotted;
    }
    const Variable& variable = server.variables.get({wanted, here}, declaration.scope);
    Type type = variable.type;
    // The engine's own counters have no declared type, and go into any integer.
    for (const Number number : {Number::i32, Number::u32, Number::i64, Number::u64}) {
      if (variable.storage == Variable::Storage::clock && type.is_integer() && fits(parameter.type, {number}))
        type = {number};
    }
    const bool writes = parameter.is_pointer && !parameter.is_const && !variable.read_only;
    if (parameter.is_local || parameter.is_pointer == variable.is_scalar() || !fits(parameter.type, type)) {
      throw CaseError(
          here,
          fmt::format("the parameter '{}' in {} is '{}{}', but the variable needs '{}'.", parameter.name,
                      source.where.file, parameter.type, parameter.is_pointer ? "*" : "",
                      variable.is_scalar() ? type.name() : "__global " + type.name() + "*"));
    }
    writes ? access_.write_buffer(variable) : access_.read_buffer(variable);
    arguments_.push_back({&variable, type, PlainView(variable)});
  }

  Kernel kernel_;
  std::optional<size_t> threads_;
  std::vector<Argument> arguments_;
  Access access_;
};

}  // namespace

ToolType kernel_type() {
  return {.name = "kernel",
          .optional = {"path", "entry", "threads"},
          .takes_text = true,
          .make = construct<KernelTool>};
}

}  // namespace sphlume
