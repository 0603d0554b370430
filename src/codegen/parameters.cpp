#include "codegen/parameters.hpp"

#include <fmt/format.h>

namespace sphlume {
namespace {

size_t round_up(size_t bytes, size_t alignment) { return (bytes + alignment - 1) / alignment * alignment; }

}  // namespace

std::string ParameterBlock::add(const Numbers& values, Number number) {
  const Type type{number};
  const size_t end = members_.back().offset + members_.back().type.bytes();
  members_.push_back({type, round_up(end, type.bytes()), values});
  return fmt::format("p{}", members_.size() - 1);
}

std::string ParameterBlock::declaration(const std::string& type_name) const {
  std::string text = "typedef struct {";
  for (size_t k = 0; k < members_.size(); ++k) text += fmt::format(" {} p{};", members_[k].type.name(), k);
  // Mesa's rusticl leaves the padding at its end out of the size of an argument.
  if (const size_t end = members_.back().offset + members_.back().type.bytes(); end % 8 != 0)
    text += fmt::format(" uchar padding[{}];", 8 - end % 8);
  return fmt::format("{} }} {};\n", text, type_name);
}

std::vector<std::byte> ParameterBlock::bytes() const {
  const size_t size =
      round_up(members_.back().offset + members_.back().type.bytes(), members_.front().type.bytes());
  std::vector<std::byte> all(rows_ * size);
  for (const auto& [type, offset, values] : members_) {
    for (size_t row = 0; row < rows_; ++row) type.store(&all[row * size + offset], 0, values[row]);
  }
  return all;
}

}  // namespace sphlume
