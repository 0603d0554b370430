// `kernel`: the user's own OpenCL C.
#include "core/files.hpp"
#include "launch/users_kernel.hpp"
#include "tools/registry.hpp"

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

class KernelTool : public Tool {
 public:
  KernelTool(const Declaration& declaration, CalcServer& server)
      : kernel_(source_of(declaration.element), declaration, server) {
    const Element& element = declaration.element;
    if (element.has("threads") && element.at("threads").value != "N") {
      threads_ = server.variables.count(element, "threads", UINT32_MAX, declaration.scope);
      if (kernel_.takes_fields())
        server.require_one_rank(element.where, "its 'threads' are not one for each particle");
    }
  }

  [[nodiscard]] Access access() const override { return kernel_.access(); }
  void prepare(CalcServer& server) override { kernel_.prepare(server); }
  void run(CalcServer& server) override { kernel_.launch(threads_, server); }

 private:
  UsersKernel kernel_;
  std::optional<size_t> threads_;
};

}  // namespace

ToolType kernel_type() {
  return {.name = "kernel",
          .summary =
              "Runs OpenCL C, with each parameter bound to the variable of its name. See "
              "[kernels](extending.md#kernels).",
          .attributes = {{"path", "file", "A file with the OpenCL code, as an alternative to inline text"},
                         {"entry", "text", "The kernel to run, if the code has several"},
                         {"threads", "number", "The number of work-items. Default: `N`"},
                         {"neighbours", "names",
                          "A list of the fields that the kernel reads from neighbours, which lets it [loop "
                          "over them](extending.md#kernels)"}},
          .text = "OpenCL C",
          .make = construct<KernelTool>};
}

}  // namespace sphlume
