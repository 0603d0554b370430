// Which attributes each element of the dialect has, and their defaults.
#pragma once

#include "aquagpusph/paths.hpp"
#include "case/xml.hpp"

namespace sphlume::aquagpusph {

/// Warns of every attribute that has no effect, and removes it. Refuses an element that lacks a required one,
/// and fills in the defaults. `kind` is the element's name, or for a tool or a report its type.
void complete(Element& element, const std::string& kind, Paths& paths);

/// Refuses a type of tool that there is not.
void require_tool_type(const Text& type);

}  // namespace sphlume::aquagpusph
