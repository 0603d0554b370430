// Which elements there are, and which attributes and children each may have.
#pragma once

#include "case/xml.hpp"
#include "core/mistakes.hpp"

namespace sphlume {

/// Checks a whole file. The attributes of `Tool` and `Model` depend on the tool and the preset, and
/// are checked when those are known.
/// A misspelt name is noted and put right, so that the rest of the case can be checked. Anything else that
/// would make later checks go wrong raises the mistakes.
void check_schema(Element& root, Mistakes& mistakes);

/// Whether a child of a set is one of its shapes.
bool is_shape(const Element& element);

/// Refuses every other attribute, naming the nearest, and every required one that is missing.
void check_attributes(const Element& element, const std::vector<std::string>& required,
                      const std::vector<std::string>& optional);

}  // namespace sphlume
