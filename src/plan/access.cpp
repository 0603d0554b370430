#include "plan/access.hpp"

namespace sphlume {

std::optional<int> overlap(const Touched& a, const Touched& b) {
  for (const auto& [variable, sets] : a) {
    if (const auto other = b.find(variable); other != b.end() && other->second.meets(sets)) return variable;
  }
  return std::nullopt;
}

void merge(Touched& into, const Touched& more) {
  for (const auto& [variable, sets] : more) into[variable] |= sets;
}

}  // namespace sphlume
