#include "aquagpusph/tools.hpp"

#include <utility>

#include "aquagpusph/vocabulary.hpp"
#include "tools/registry.hpp"

namespace sphlume::aquagpusph {
namespace {

class Step : public Tool {
 public:
  Step(Access access, std::function<void()> run) : access_(std::move(access)), run_(std::move(run)) {}
  [[nodiscard]] Access access() const override { return access_; }
  void run(CalcServer& /*server*/) override { run_(); }

 private:
  Access access_;
  std::function<void()> run_;
};

/// `once` means the first time that a tool is reached, in whichever step or round that is.
class Once : public Block {
 public:
  Once() : Block(false) {}
  [[nodiscard]] Access access() const override { return {}; }
  bool enters(CalcServer& /*server*/, std::uint64_t /*rounds*/) override {
    return !std::exchange(was_reached_, true);
  }

 private:
  bool was_reached_ = false;
};

Made make_nothing(const Element& /*element*/, Context& /*context*/) {
  return make_step({}, [] {});
}

Made make_python(const Element& element, Context& context) {
  return make_hook("sphlume_aquagpusph", {element, {}}, context.server);
}

Made refuse_installable(const Element& element, Context& /*context*/) {
  throw CaseError(element.where,
                  "an installable tool is built on AQUAgpusph's own C++ classes, so no other engine can load "
                  "it. Write it as a "
                  "'python' or 'kernel' tool, or move the case to Sphlume's form, which has plug-ins "
                  "(docs/extending.md).");
}

Made make_tool(const Element& element, const Text& type, Context& context) {
  static const std::map<std::string, Made (*)(const Element&, Context&)> makers{
      {"kernel", make_kernel},
      {"copy", make_copy},
      {"set", make_set},
      {"set_scalar", make_set_scalar},
      {"assert", make_assert},
      {"dummy", make_nothing},
      {"if", make_block},
      {"while", make_block},
      {"installable", refuse_installable},
      {"reduction", make_reduction},
      {"link-list", make_link_list},
      {"radix-sort", make_sort},
      {"sort", make_sort},
      {"mpi-sync", make_mpi_sync},
      {"python", make_python},
      {"report_screen", make_screen_report},
      {"report_file", make_file_report},
      {"report_particles", make_particles_report},
      {"report_dump", make_dump},
      {"report_performance", make_performance_report}};
  require_tool_type(type);
  try {
    Made tool = makers.at(type.value)(element, context);
    tool->type = type.value;
    return tool;
  } catch (const NoDoubleError& error) {
    throw CaseError(element.where, error.cause());
  }
}

}  // namespace

Made make_step(Access access, std::function<void()> run) {
  return std::make_shared<Step>(std::move(access), std::move(run));
}

void build_tools(Context& context) {
  Tools& tools = context.server.tools(Phase::steps);
  Mistakes mistakes;
  int depth = 0;
  const auto add = [&](const Element& element, const Made& tool) {
    tool->name = element.at("name").value;
    tool->where = element.where;
    tool->depth = depth;
    tools.push_back(tool);
  };
  // For each block that is open: its place, and the depth outside it.
  std::vector<std::pair<Location, int>> open;
  for (const Element& element : context.description.tools) {
    const Text& type = element.at("type");
    if (type.value == "end" || type.value == "endif") {
      if (open.empty()) throw CaseError(element.where, "there is no 'if' or 'while' for this to end.");
      depth = open.back().second;
      open.pop_back();
      continue;
    }
    const int outside = depth;
    if (is_true(element, "once") && !type.value.starts_with("report_")) {
      add(element, std::make_shared<Once>());
      ++depth;
    }
    mistakes.attempt([&] { add(element, make_tool(element, type, context)); });
    const bool opens = type.value == "if" || type.value == "while";
    if (opens) open.emplace_back(element.where, outside);
    depth = opens ? depth + 1 : outside;
  }
  if (!open.empty()) mistakes.add({open.back().first, "this block has no 'end'."});
  for (const Element& element : context.description.reports)
    mistakes.attempt([&] {
      add(element, make_tool(element, {"report_" + element.at("type").value, element.where}, context));
    });
  mistakes.raise();
  context.server.start();
  // A hook's first call imports its file.
  for (const Made& tool : tools) {
    if (tool->type == "python") tool->run(context.server);
  }
}

}  // namespace sphlume::aquagpusph
