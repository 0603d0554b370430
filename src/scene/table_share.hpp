// Reads a table on several ranks, each of which takes the lines in one stretch of its bytes.
#pragma once

#include "comm/ranks.hpp"
#include "core/table_reader.hpp"

namespace sphlume {

/// This rank's rows of what `table.read` would give. They may be none. A mistake is refused as it would be on
/// one rank, and at its own line.
std::vector<Numbers> read_share(TableReader& table, const Text& file, const std::vector<size_t>& columns,
                                const Ranks& ranks);

}  // namespace sphlume
