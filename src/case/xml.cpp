#include "case/xml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <xercesc/framework/MemBufFormatTarget.hpp>
#include <xercesc/sax/Locator.hpp>
#include <xercesc/sax2/Attributes.hpp>
#include <xercesc/util/TransService.hpp>

#include "case/from_text.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/xerces.hpp"

namespace sphlume {
namespace {

namespace xc = xercesc;

std::string utf8(const XMLCh* text, XMLSize_t length) {
  const xc::TranscodeToStr bytes(text, length, "UTF-8");
  return {reinterpret_cast<const char*>(bytes.str()), bytes.length()};
}

std::string utf8(const XMLCh* text) { return utf8(text, xc::XMLString::stringLen(text)); }

struct SyntaxError : CaseError {
  using CaseError::CaseError;
};

class TreeBuilder : public xc::DefaultHandler {
 public:
  TreeBuilder(std::string file, size_t& nodes) : file_(std::move(file)), nodes_(nodes), open_(1) {}

  /// Closes what a syntax error has left open.
  Element root() {
    while (open_.size() > 1) close();
    return open_.front().children.empty() ? Element() : std::move(open_.front().children.front());
  }

  void setDocumentLocator(const xc::Locator* locator) override { locator_ = locator; }

  void startElement(const XMLCh* /*uri*/, const XMLCh* /*local*/, const XMLCh* name,
                    const xc::Attributes& attributes) override {
    // The locator is at the tag's end. The tag began where the last thing inside the root ended.
    const Location where{file_, open_.size() == 1 ? line() : last_line_};
    if (open_.size() > limits::element_depth) {
      throw CaseError(where, fmt::format("elements are nested more than {} deep.", limits::element_depth));
    }
    nodes_ += 1 + attributes.getLength();
    if (nodes_ > limits::nodes_in_case) {
      throw CaseError(where,
                      fmt::format("a case may have {} elements and attributes. Give many shapes as one "
                                  "<Mesh> or as <Particles>.",
                                  limits::nodes_in_case));
    }
    Element& element =
        open_.emplace_back(Element{.name = utf8(name), .where = where, .text = {"", {file_, line()}}});
    for (XMLSize_t k = 0; k < attributes.getLength(); ++k) {
      const std::string attribute = utf8(attributes.getQName(k));
      element.attributes[attribute] = {utf8(attributes.getValue(k)), {where.file, where.line, 0, attribute}};
    }
    last_line_ = line();
  }

  void endElement(const XMLCh* /*uri*/, const XMLCh* /*local*/, const XMLCh* /*name*/) override {
    close();
    last_line_ = line();
  }

  void characters(const XMLCh* text, XMLSize_t length) override {
    open_.back().text.value += utf8(text, length);
    last_line_ = line();
  }

  /// A comment's lines stay in the text as empty ones, so that later lines keep their numbers.
  void comment(const XMLCh* text, XMLSize_t length) override {
    open_.back().text.value.append(std::count(text, text + length, u'\n'), '\n');
    last_line_ = line();
  }

  void startDTD(const XMLCh* /*name*/, const XMLCh* /*public_id*/, const XMLCh* /*system_id*/) override {
    throw CaseError({file_, line()},
                    "a case takes no DOCTYPE. Remove it, and use Include or Variable for entities.");
  }

  void fatalError(const xc::SAXParseException& error) override {
    const Element& inside = open_.back();
    std::string remedy;
    if (!inside.name.empty())
      remedy = fmt::format(" <{}> is open since line {}.", inside.name, inside.where.line);
    const std::string cause = utf8(error.getMessage());
    if (inside.has_text() || cause.find('<') != std::string::npos ||
        cause.find("entity") != std::string::npos) {
      remedy += " In a formula, write < as &lt; and & as &amp;.";
    }
    throw SyntaxError({file_, static_cast<int>(error.getLineNumber())},
                      fmt::format("this is not valid XML: {}.{}", cause, remedy));
  }

 private:
  void close() {
    Element done = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(done));
  }

  [[nodiscard]] int line() const { return static_cast<int>(locator_->getLineNumber()); }

  std::string file_;
  size_t& nodes_;
  const xc::Locator* locator_ = nullptr;
  int last_line_ = 1;
  std::vector<Element> open_;
};

/// With no `encoding`, the content says its own.
Element parse(const std::string& content, const XMLCh* encoding, const std::filesystem::path& path,
              size_t& nodes, std::string* syntax_error) {
  if (syntax_error == nullptr && content.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw CaseError({path.string(), 1},
                    R"(the file is empty. A case starts with <Case dims="3" spacing="...">.)");
  }
  TreeBuilder builder(path.string(), nodes);
  try {
    parse_xml(content, builder, encoding);
  } catch (const SyntaxError& error) {
    if (syntax_error == nullptr) throw;
    *syntax_error = error.what();
  }
  return builder.root();
}

void print(const Element& element, size_t depth, xc::XMLFormatter& out) {
  const auto put = [&](const std::string& text,
                       xc::XMLFormatter::EscapeFlags escapes = xc::XMLFormatter::NoEscapes) {
    out << escapes
        << xc::TranscodeFromStr(reinterpret_cast<const XMLByte*>(text.data()), text.size(), "UTF-8").str();
  };
  const std::string indent(2 * depth, ' ');
  put(indent + "<" + element.name);
  for (const auto& [name, value] : element.attributes) {
    put(" " + name + "=\"");
    put(value.value, xc::XMLFormatter::AttrEscapes);
    put("\"");
  }
  if (element.has_text()) {
    put(">");
    put(element.text.value, xc::XMLFormatter::CharEscapes);
  } else if (element.children.empty()) {
    return put("/>\n");
  } else {
    put(">\n");
    for (const Element& child : element.children) print(child, depth + 1, out);
    put(indent);
  }
  put("</" + element.name + ">\n");
}

}  // namespace

std::optional<Text> Element::find(const std::string& attribute) const {
  return has(attribute) ? std::optional(attributes.at(attribute)) : std::nullopt;
}

const Text& Element::at(const std::string& attribute) const {
  if (!has(attribute)) throw CaseError(where, fmt::format("<{}> needs the attribute '{}'.", name, attribute));
  return attributes.at(attribute);
}

Text Element::get(const std::string& attribute, const std::string& otherwise) const {
  return find(attribute).value_or(Text{otherwise, where});
}

std::string Element::choice(const std::string& attribute, const std::vector<std::string>& choices) const {
  std::string value = get(attribute, choices.front()).value;
  if (std::ranges::find(choices, value) == choices.end()) {
    throw CaseError(where, fmt::format("'{}' cannot be '{}'. Choose from: {}.", attribute, value,
                                       fmt::join(choices, ", ")));
  }
  return value;
}

bool Element::has_text() const { return text.value.find_first_not_of(" \t\r\n") != std::string::npos; }

std::string Element::sentence() const {
  std::istringstream stream(text.value);
  const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  return fmt::format("{}", fmt::join(words, " "));
}

Element read_xml(const std::filesystem::path& path, const Location& wanted_at, size_t& nodes,
                 std::string* syntax_error) {
  if (std::error_code absent; std::filesystem::file_size(path, absent) > limits::case_file_bytes && !absent) {
    throw CaseError({path.string(), 1},
                    fmt::format("a case file may have {} MiB. Data belong in files of their "
                                "own, which the case names.",
                                limits::case_file_bytes >> 20));
  }
  return parse(read_file(path, wanted_at), nullptr, path, nodes, syntax_error);
}

Element read_xml_text(const std::string& text, const std::filesystem::path& path, size_t& nodes) {
  return parse(text, u"UTF-8", path, nodes, nullptr);
}

std::string to_xml(const Element& root) {
  start_xerces();
  xc::MemBufFormatTarget target;
  xc::XMLFormatter formatter("UTF-8", &target);
  print(root, 0, formatter);
  return {reinterpret_cast<const char*>(target.getRawBuffer()), target.getLen()};
}

std::vector<Text> split_list(const Text& list) {
  const char* const blanks = " \t\r\n";
  const char* const separators = list.value.find(',') == std::string::npos ? blanks : ",";
  std::vector<Text> items;
  for (size_t start = 0; (start = list.value.find_first_not_of(", \t\r\n", start)) != std::string::npos;) {
    std::string item = list.value.substr(start, list.value.find_first_of(separators, start) - start);
    start += item.size();
    item.erase(item.find_last_not_of(blanks) + 1);
    items.push_back({item, list.where});
    if (items.size() > limits::variables)
      throw CaseError(list.where, fmt::format("a list may have {} names.", limits::variables));
  }
  return items;
}

}  // namespace sphlume
