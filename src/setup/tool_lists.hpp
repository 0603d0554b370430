// Makes the tools of a case, and lists them as the first form of its plan.
#pragma once

#include "tools/registry.hpp"

namespace sphlume {

class ToolLists {
 public:
  ToolLists(const Registry& registry, CalcServer& server);

  Plan plan;
  /// By the numbers that the steps have. Launches are not among them, as the passes make those anew.
  Tools made;

  /// Adds tools and anchors that are in their order.
  void add(const std::vector<Declaration>& ordered);
  /// On a finer level: drops the tools that change only what the coarser gives it. A loop keeps its own
  /// scalars, or it might never end.
  void leave_to_coarser();
  /// Formulas check each value that they store, and the host each that a hook gives it. What any other tool
  /// has written is stored once more by a formula, to be checked in the same way.
  void watch_fields();

 private:
  struct OpenStages {
    Phase phase;
    /// The anchor that closes them.
    Text until;
  };
  struct Depth {
    int blocks;
    std::vector<OpenStages> stages;
  };

  Step make_step(const Declaration& declaration);
  void add_to_lists(const Declaration& declaration, const std::vector<Phase>& when, const Depth& depth);
  void add_row_checks(const Declaration& check, const Table& table, const std::vector<Phase>& when,
                      const Depth& depth);
  void add_tool(const Declaration& declaration, const std::vector<Phase>& when, const Depth& depth);

  const Registry& registry_;
  CalcServer& server_;
};

}  // namespace sphlume
