// The nodes of a solid that has them: where they are, and which child holds each.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

struct Nodes {
  CellSequence cells;
  /// Whether they are other than the whole cells of one lattice.
  bool has_cut_cells = false;
};

/// They fill its shapes as a fluid would. Refuses a solid that is too thin, and a child that holds nothing.
Nodes fill_nodes(const Element& set, const Resolution& resolution, Variables& variables);

}  // namespace sphlume
