// One frame of one set as a VTKHDF file: an unstructured grid with a vertex cell for each particle.
#pragma once

#include "io/snapshot.hpp"

namespace sphlume {

void write_vtkhdf(const std::filesystem::path& path, const SetFrame& frame);

}  // namespace sphlume
