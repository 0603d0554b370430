// A case that is in memory. It reads as a file at `path` would, so the files that it names lie beside that.
#pragma once

#include "case/description.hpp"

namespace sphlume {

/// `text` is in UTF-8, whatever its declaration says.
Element read_xml_text(const std::string& text, const std::filesystem::path& path, size_t& nodes);
CaseDescription read_case_text(const std::string& text, const std::filesystem::path& path,
                               const Overrides& overrides);

}  // namespace sphlume
