// A case of AQUAgpusph with its includes read in and its list of tools edited: plain data.
#pragma once

#include "case/xml.hpp"

namespace sphlume::aquagpusph {

struct SetDescription {
  Element set;
  std::vector<Element> scalars;
  /// The last of each, with the fields of all.
  Element load, save;
};

struct Description {
  /// The folder that holds `resources`. Empty if none is known.
  std::filesystem::path root;
  std::vector<Element> devices, variables, definitions, options;
  /// With their prefixes and their defaults, and with absolute paths to their code.
  std::vector<Element> tools, reports;
  std::vector<SetDescription> sets;
  /// SaveOnFail and DebugTools.
  std::map<std::string, Element> switches;
  Location top;
};

/// `root`, unless it is empty, holds whatever the case says.
Description read_description(const std::filesystem::path& file, const std::filesystem::path& root);

/// The first `Device`, as --device takes it. Empty if there is none.
std::string device_address(const Description& description);

/// The names in an attribute, between any of the separators or blanks.
std::vector<Text> names_in(const Text& list, const char* separators = ",");

/// "true" in any letter case.
bool is_true(const Element& element, const std::string& attribute);

}  // namespace sphlume::aquagpusph
