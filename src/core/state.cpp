#include "core/state.hpp"

#include <fmt/format.h>

namespace sphlume {

State State::at(const std::string& name) const {
  std::string path = path_ + "/";
  for (const char letter : name) {
    const bool is_special = letter == '/' || letter == '%' || name == ".";
    path += is_special ? fmt::format("%{:02X}", letter) : std::string(1, letter);
  }
  return State(*archive_, name.empty() ? path + "%" : path);
}

bool State::serialize(const std::string& name, const Type& type, std::vector<std::byte>& values) const {
  const size_t wanted = values.size();
  if (!archive_->exchange(at(name).path_, type.number, type.bytes() / Type{type.number}.bytes(), values))
    return false;
  require_size(name, values.size(), wanted);
  return true;
}

bool State::serialize(const std::string& name, const Type& type, const Archive::Part& part) const {
  const auto found =
      archive_->exchange_part(at(name).path_, type.number, type.bytes() / Type{type.number}.bytes(), part);
  if (found) require_size(name, *found, part.rows * type.bytes());
  return found.has_value();
}

void State::require_size(const std::string& name, size_t found, size_t wanted) const {
  if (found == wanted) return;
  refuse(fmt::format("'{}' has {} bytes here, and {} in the case. Resume with the case that was run.",
                     at(name).path_, found, wanted));
}

}  // namespace sphlume
