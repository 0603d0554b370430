// Which elements there are, and which attributes and children each may have.
#pragma once

#include "case/xml.hpp"

namespace sphlume {

/// Checks a whole file. The attributes of `Tool` and `Model` depend on the tool and the preset, and
/// are checked when those are known.
void check_schema(const Element& root);

/// Refuses any other attribute, naming the nearest, and then any required one that is missing.
void check_attributes(const Element& element, const std::vector<std::string>& required,
                      const std::vector<std::string>& optional);

}  // namespace sphlume
