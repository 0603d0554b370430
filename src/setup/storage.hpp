// Gives each variable the storage that the plan has chosen for it, and each launch its kernels.
#pragma once

#include "scene/initial.hpp"
#include "setup/pipeline.hpp"

namespace sphlume {

/// `written_out` are the fields that must be whole at the end of every step.
void allocate_storage(const InitialFields& initial, const std::vector<int>& written_out, Pipeline& pipeline,
                      CalcServer& server);

/// Which fields take memory, and in which particles.
std::string describe_storage(CalcServer& server);

/// Writes the kernels of all launches, once the variables have their storage. They are yet to be compiled.
std::shared_ptr<GeneratedProgram> generate_kernels(const Pipeline& pipeline, CalcServer& server);

}  // namespace sphlume
