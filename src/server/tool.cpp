#include "server/tool.hpp"

#include "server/variables.hpp"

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

size_t end_of_body(const Tools& tools, size_t index) {
  size_t end = index + 1;
  while (end < tools.size() && tools[end]->depth > tools[index]->depth) ++end;
  return end;
}

void Access::read_buffer(const Variable& variable) {
  reads[variable.index] = every_set;
  if (variable.is_field()) buffers.insert(variable.index);
}

void Access::write_buffer(const Variable& variable) {
  read_buffer(variable);
  writes[variable.index] = every_set;
}

}  // namespace sphlume
