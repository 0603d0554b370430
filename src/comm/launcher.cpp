#include "comm/launcher.hpp"

#include <array>
#include <cstdlib>

namespace sphlume {

std::optional<Launcher> find_launcher() {
  // Those of Open MPI; of MPICH's Hydra, Intel MPI and srun with PMI2; and of any srun. Slurm's comes last,
  // as an mpirun in a job starts its daemons through srun, and its ranks inherit the count of those.
  static constexpr std::array counts{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
  Launcher launcher;
  for (const char* name : counts) {
    const char* count = std::getenv(name);
    if (count == nullptr) continue;
    if (!launcher.processes) launcher.processes = std::atoi(count);
    launcher.variables.emplace_back(name);
  }
  // That may be no more than a user's shell on a node.
  if (launcher.processes == 1 && launcher.variables.front() == counts.back()) return std::nullopt;
  const bool is_there =
      launcher.processes || std::getenv("PMIX_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr;
  return is_there ? std::optional(launcher) : std::nullopt;
}

}  // namespace sphlume
