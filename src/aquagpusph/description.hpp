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
  /// The rank that it was read for, whose number is in the names of its files; and that one's `Device`, if
  /// any.
  int rank = 0;
  [[nodiscard]] const Element* device() const {
    return rank < std::ssize(devices) ? &devices[rank] : nullptr;
  }
};

/// `root`, unless it is empty, holds whatever the case says.
Description read_description(const std::filesystem::path& file, const std::filesystem::path& root, int rank);

/// The `Device`, as --device takes it. Empty if the case has none at all.
std::string device_address(const Description& description);

/// The names in an attribute, between any of the separators or blanks.
std::vector<Text> names_in(const Text& list, const char* separators = ",");

/// "true" in any letter case.
bool is_true(const Element& element, const std::string& attribute);

}  // namespace sphlume::aquagpusph
