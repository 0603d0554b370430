#include "meshes/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <map>

namespace sphlume {
namespace {

bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }
/// Control characters count, since some programs pad a file with zeros or end it with Ctrl-Z.
bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

}  // namespace

std::optional<NumberType> NumberType::named(std::string_view name) {
  constexpr Kind with_sign = Kind::signed_integer;
  constexpr Kind without = Kind::unsigned_integer;
  static const std::map<std::string, NumberType> types{
      {"char", {with_sign, 1}},    {"int8", {with_sign, 1}},         {"signed_char", {with_sign, 1}},
      {"uchar", {without, 1}},     {"uint8", {without, 1}},          {"unsigned_char", {without, 1}},
      {"short", {with_sign, 2}},   {"int16", {with_sign, 2}},        {"ushort", {without, 2}},
      {"uint16", {without, 2}},    {"unsigned_short", {without, 2}}, {"int", {with_sign, 4}},
      {"int32", {with_sign, 4}},   {"vtktypeint32", {with_sign, 4}}, {"vtkidtype", {with_sign, 4}},
      {"uint", {without, 4}},      {"uint32", {without, 4}},         {"unsigned_int", {without, 4}},
      {"long", {with_sign, 8}},    {"int64", {with_sign, 8}},        {"vtktypeint64", {with_sign, 8}},
      {"uint64", {without, 8}},    {"unsigned_long", {without, 8}},  {"vtktypeuint64", {without, 8}},
      {"float", {Kind::real, 4}},  {"float32", {Kind::real, 4}},     {"double", {Kind::real, 8}},
      {"float64", {Kind::real, 8}}};
  const auto found = types.find(lower_case(std::string(name)));
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

void refuse_mesh(const Location& where, const std::string& cause) {
  throw CaseError(where, fmt::format("{}. Copy or export the file again.", cause));
}

bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  });
}

void Scanner::skip_byte_order_mark() {
  if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF"))
    throw CaseError({file_}, "the file is text in UTF-16. Save it as UTF-8 or ASCII.");
  if (bytes_.starts_with("\xEF\xBB\xBF")) bytes_.remove_prefix(3);
}

std::string_view Scanner::word() {
  while (at_ < bytes_.size() && is_blank(bytes_[at_])) ++at_;
  return word_on_line();
}

std::string_view Scanner::word_on_line() {
  while (at_ < bytes_.size() && is_blank(bytes_[at_]) && !ends_line(bytes_[at_])) ++at_;
  const size_t start = at_;
  while (at_ < bytes_.size() && !is_blank(bytes_[at_])) ++at_;
  return bytes_.substr(start, at_ - start);
}

bool Scanner::accept(std::string_view keyword) {
  const size_t start = at_;
  if (is_keyword(word(), keyword)) return true;
  at_ = start;
  return false;
}

void Scanner::expect(std::string_view keyword) {
  if (const std::string_view found = word(); !is_keyword(found, keyword))
    refuse_word(found, fmt::format("'{}'", keyword));
}

std::string_view Scanner::line() {
  const size_t start = at_;
  while (at_ < bytes_.size() && !ends_line(bytes_[at_])) ++at_;
  const std::string_view text = bytes_.substr(start, at_ - start);
  at_ = std::min(bytes_.size(), at_ + (rest().starts_with("\r\n") ? 2 : 1));
  return text;
}

std::string_view Scanner::take(size_t count) {
  forget_lines();
  if (count > rest().size()) refuse("the file is cut short, in the middle of its data");
  at_ += count;
  return bytes_.substr(at_ - count, count);
}

double Scanner::parse(std::string_view word) const {
  const char* const last = word.data() + word.size();
  double value = 0;
  const auto [end, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), last, value);
  if (error != std::errc() || end != last)
    refuse_word(word,
                word.find(',') == std::string_view::npos ? "a number" : "a number with a decimal point");
  return value;
}

double Scanner::number(const NumberType& type, Encoding encoding) {
  if (encoding == Encoding::text) return number();
  const std::string_view data = take(type.bytes);
  std::uint64_t bits = 0;
  for (size_t k = 0; k < data.size(); ++k)
    bits = bits << 8 |
           static_cast<unsigned char>(data[encoding == Encoding::big_endian ? k : data.size() - 1 - k]);
  if (type.kind == NumberType::Kind::real)
    return type.bytes == 8 ? std::bit_cast<double>(bits)
                           : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type.kind == NumberType::Kind::unsigned_integer) return static_cast<double>(bits);
  const size_t unused = 64 - 8 * std::max<size_t>(type.bytes, 1);
  return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
}

NumberType Scanner::number_type() {
  const std::string_view name = word();
  const std::optional<NumberType> type = NumberType::named(name);
  if (!type) refuse_word(name, "a type of number, such as 'float',");
  return *type;
}

size_t Scanner::as_count(double number) const {
  if (number < 0 || number != std::floor(number))
    refuse(fmt::format("{} stands where a count should", number));
  if (number > static_cast<double>(rest().size()))
    refuse(fmt::format("the file is cut short: it announces {} items, and has no room for them", number));
  return static_cast<size_t>(number);
}

void Scanner::refuse(const std::string& cause) const {
  const std::string_view read = bytes_.substr(0, at_);
  const auto lines = std::max(std::ranges::count(read, '\n'), std::ranges::count(read, '\r'));
  refuse_mesh({file_, knows_lines_ ? static_cast<int>(lines) + 1 : 0}, cause);
}

void Scanner::refuse_word(std::string_view word, const std::string& wanted) const {
  if (rest().empty()) refuse(fmt::format("the file is cut short where {} should be", wanted));
  if (word.empty()) refuse(fmt::format("the line ends where {} should be", wanted));
  std::string shown(word.substr(0, 30));
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return letter > '~'; }, '?');
  refuse(fmt::format("'{}' stands where {} should be", shown, wanted));
}

}  // namespace sphlume
