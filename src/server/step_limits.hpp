// Who is to blame when the time step collapses.
//
// Each `dt_limit min= X` gets a second statement, which notes itself and its particle in `step.culprit` if X
// is below `step.shortest`. The tool `advance` sets that bound, and reads the note.
#pragma once

#include "formula/syntax.hpp"
#include "particles/particle_store.hpp"

namespace sphlume {

class StepLimits {
 public:
  /// Adds those statements to a tool's. Only a tool that runs once for each particle can name one.
  void watch(std::vector<Statement>& statements, const std::string& tool, bool names_particle);
  /// A sentence on the limit and the particle that a value of `step.culprit` stands for.
  [[nodiscard]] std::string blame(double culprit, const ParticleStore& particles) const;

 private:
  std::vector<std::string> limits_;
};

}  // namespace sphlume
