// The declarations of the elements, from which both the checks and the XML schema come.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace sphlume {

struct ElementRule {
  std::vector<std::string> required;
  std::vector<std::string> optional;
  std::vector<std::string> children;
  bool takes_text = false;
  bool any_attribute = false;
};

/// By the element's name.
const std::map<std::string, ElementRule>& element_rules();

/// The attributes of `Model` with the default preset: each part with its choices, and each parameter.
std::map<std::string, std::vector<std::string>> model_attributes();

}  // namespace sphlume
