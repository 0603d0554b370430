// The list of tools, as each `Tool` element edits it.
#pragma once

#include "aquagpusph/paths.hpp"
#include "case/xml.hpp"

namespace sphlume::aquagpusph {

/// Carries out the element's `action`. `prefix` is that of its file.
void edit_tools(std::vector<Element>& tools, Element tool, const std::string& prefix, Paths& paths);

}  // namespace sphlume::aquagpusph
