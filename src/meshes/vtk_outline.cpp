#include "meshes/vtk_outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <xercesc/sax2/Attributes.hpp>

#include "core/xerces.hpp"

namespace sphlume {
namespace {

/// All that is read of such a file is ASCII.
std::string ascii_of(std::basic_string_view<XMLCh> text) {
  std::string narrow(text.size(), ' ');
  std::ranges::transform(text, narrow.begin(),
                         [](XMLCh letter) { return letter < 127 ? static_cast<char>(letter) : '?'; });
  return narrow;
}

class OutlineHandler : public xercesc::DefaultHandler {
 public:
  OutlineHandler(VtkOutline& outline, const std::set<std::string>& wanted)
      : storage_(outline.storage), pieces_(outline.pieces), wanted_(wanted) {}

  void startElement(const XMLCh* /*uri*/, const XMLCh* /*local*/, const XMLCh* tag,
                    const xercesc::Attributes& given) override {
    XmlAttributes attributes;
    for (XMLSize_t k = 0; k < given.getLength(); ++k)
      attributes[ascii_of(given.getQName(k))] = ascii_of(given.getValue(k));
    const std::string name = ascii_of(tag);
    if (name == "VTKFile") storage_.root = attributes;
    if (name == "Piece") pieces_.push_back({attributes});
    if (name == "AppendedData") storage_.is_appended_raw = attribute_of(attributes, "encoding") == "raw";
    if (attributes.contains("offset")) storage_.offsets.insert(storage_.whole_number(attributes, "offset"));
    array_ = nullptr;
    if (name == "DataArray" && !pieces_.empty() && wanted_.contains(section_))
      array_ = &pieces_.back().sections[section_].emplace_back(VtkArray{attributes});
    constexpr int depth_of_sections = 4;  // VTKFile, PolyData, Piece, Points
    if (++depth_ == depth_of_sections) section_ = name;
  }

  void endElement(const XMLCh* /*uri*/, const XMLCh* /*local*/, const XMLCh* /*tag*/) override {
    array_ = nullptr;
    --depth_;
  }

  void characters(const XMLCh* text, XMLSize_t length) override {
    if (array_ != nullptr) array_->text += ascii_of({text, length});
  }

  void startDTD(const XMLCh* /*name*/, const XMLCh* /*public_id*/, const XMLCh* /*system_id*/) override {
    refuse_mesh({storage_.file}, "the file has a DOCTYPE, which VTK's files do not");
  }

  void fatalError(const xercesc::SAXParseException& error) override {
    refuse_mesh({storage_.file, static_cast<int>(error.getLineNumber())},
                fmt::format("the file is cut short, or is not valid XML: {}", ascii_of(error.getMessage())));
  }

 private:
  VtkStorage& storage_;
  std::vector<VtkPiece>& pieces_;
  const std::set<std::string>& wanted_;
  int depth_ = 0;
  std::string section_;
  VtkArray* array_ = nullptr;
};

/// Raw appended data is not XML, so the parser gets the file without it. Notes where that starts.
std::string xml_of(VtkStorage& storage) {
  constexpr size_t first_look = 4096;
  std::string head;
  while (head.size() < storage.bytes.size) {
    head += storage.bytes.part(head.size(), first_look + 2 * head.size());
    const size_t mark = head.find('_', head.find('>', head.find("<AppendedData")));
    if (mark == std::string::npos) continue;
    storage.appended = mark + 1;
    return head.substr(0, mark) + "</AppendedData></VTKFile>";
  }
  storage.appended = head.size();
  return head;
}

}  // namespace

const VtkArray& VtkPiece::array(const std::string& section, const std::string& name) const {
  static const VtkArray missing;
  const auto arrays = sections.find(section);
  if (arrays == sections.end()) return missing;
  const auto found = std::ranges::find_if(arrays->second, [&](const VtkArray& array) {
    return name.empty() || attribute_of(array.attributes, "Name") == name;
  });
  return found == arrays->second.end() ? missing : *found;
}

VtkOutline read_vtk_outline(const StoredBytes& bytes, const std::string& file,
                            const std::set<std::string>& sections) {
  VtkOutline outline{.storage = {file, bytes}};
  OutlineHandler handler(outline, sections);
  parse_xml(xml_of(outline.storage), handler);
  return outline;
}

}  // namespace sphlume
