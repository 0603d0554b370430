#include "core/xerces.hpp"

#include <memory>
#include <mutex>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/sax2/SAX2XMLReader.hpp>
#include <xercesc/sax2/XMLReaderFactory.hpp>
#include <xercesc/util/PlatformUtils.hpp>

namespace sphlume {

namespace xc = xercesc;

// That takes longer than to parse a preset, so it is done once and for good.
void start_xerces() {
  static std::once_flag started;
  std::call_once(started, [] { xc::XMLPlatformUtils::Initialize(); });
}

void parse_xml(const std::string& content, xc::DefaultHandler& handler, const XMLCh* encoding) {
  start_xerces();
  const std::unique_ptr<xc::SAX2XMLReader> reader(xc::XMLReaderFactory::createXMLReader());
  reader->setFeature(xc::XMLUni::fgSAX2CoreNameSpaces, false);
  reader->setFeature(xc::XMLUni::fgXercesSchema, false);
  reader->setFeature(xc::XMLUni::fgXercesLoadExternalDTD, false);
  reader->setFeature(xc::XMLUni::fgXercesDisableDefaultEntityResolution, true);
  reader->setContentHandler(&handler);
  reader->setLexicalHandler(&handler);
  reader->setErrorHandler(&handler);
  xc::MemBufInputSource source(reinterpret_cast<const XMLByte*>(content.data()), content.size(), "text");
  if (encoding != nullptr) source.setEncoding(encoding);
  reader->parse(source);
}

}  // namespace sphlume
