// The XML library, as every reader and writer sets it up.
#pragma once

#include <string>
#include <xercesc/sax2/DefaultHandler.hpp>

namespace sphlume {

/// Call it before any other use of the library, which then stays started.
void start_xerces();

/// Gives `handler` the elements of `content`, and loads nothing that it refers to. With no `encoding`, the
/// content says its own.
void parse_xml(const std::string& content, xercesc::DefaultHandler& handler, const XMLCh* encoding = nullptr);

}  // namespace sphlume
