// The types of tool, and the making of one from its element.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

class Registry {
 public:
  /// With the built-in types. Unless the case is `trusted`, no plug-in is loaded and no hook runs.
  explicit Registry(bool trusted);

  [[nodiscard]] const std::vector<ToolType>& types() const { return types_; }
  /// Adds the types of a `Plugin` element's library.
  void load(const Element& plugin);

  [[nodiscard]] ToolType type_of(const Element& tool) const;
  /// Checks the element against its type's declaration.
  std::shared_ptr<Tool> make(const Declaration& declaration, CalcServer& server) const;

 private:
  bool trusted_;
  bool has_unknown_types_ = false;
  std::vector<ToolType> types_;
};

/// What every tool may have, beside its type's own.
const std::vector<Attribute>& common_attributes();

/// The phases that a tool's `run` attribute puts it in.
std::vector<Phase> phases_of(const Element& tool);

/// The manual's page on these types.
std::string reference_page(const std::vector<ToolType>& types);

// Each is defined in the file of its name.
ToolType advance_type();
ToolType assert_type();
ToolType solve_type();
ToolType warn_type();
ToolType average_type();
std::vector<ToolType> block_types();
std::vector<ToolType> level_types();
ToolType nodes_type();
ToolType copy_type();
ToolType emit_type();
std::shared_ptr<Tool> make_fill(const Declaration& declaration, CalcServer& server);
std::vector<ToolType> formula_types();
ToolType kernel_type();
ToolType motion_type();
ToolType neighbours_type();
ToolType pair_histogram_type();
std::shared_ptr<Tool> make_hook(const std::string& adapter, const Declaration& declaration,
                                CalcServer& server);
ToolType python_type(bool trusted);
ToolType reduction_type();
ToolType report_type();
ToolType scan_type();
ToolType sort_type();
ToolType surface_loads_type();
ToolType polyline_type();
ToolType unsort_type();

}  // namespace sphlume
