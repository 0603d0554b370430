// From a case's description to a server that is ready to step.
#pragma once

#include "io/output_plan.hpp"
#include "scene/inventory.hpp"
#include "server/calc_server.hpp"
#include "setup/finer_levels.hpp"
#include "setup/pipeline.hpp"

namespace sphlume {

struct Simulation {
  std::unique_ptr<CalcServer> server;
  OutputPlan output;
  Pipeline pipeline;
  RasterChecksums raster_checksums;
  /// These two only if it is a check.
  Inventory inventory;
  std::string opencl;
  /// The next finer level of spacing, if there is one.
  std::unique_ptr<Simulation> finer;
  /// On the coarsest level: one for each set that has nodes.
  std::vector<Simulation> nodes;
  /// On the coarsest of several.
  std::unique_ptr<FinerLevels> levels;
};

struct SetUpOptions {
  bool plain = false;    ///< see CalcServer
  bool trusted = false;  ///< plug-ins are loaded, and hooks run
  /// The formulas are not compiled, and the server cannot run.
  bool is_check = false;
  /// Of a run that is resumed: its horizon, and the facts that depend on that. Its model thus stays the same.
  double least_horizon = 0;
  std::map<std::string, Numbers> earlier_facts;
  /// Whether its bodies are stored apart from its walls.
  std::optional<bool> bodies_apart;
  /// Its checkpoint is of a format whose sets may have to be replaced.
  bool replaces_sets = false;
};

/// Throws a CaseError for anything that is wrong with the case. The set-up phase is yet to be run.
Simulation set_up(const CaseDescription& description, Device& device, const SetUpOptions& options);

}  // namespace sphlume
