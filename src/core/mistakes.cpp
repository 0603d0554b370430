#include "core/mistakes.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace sphlume {

void Mistakes::add(const CaseError& error) {
  for (const Text& mistake : error.parts) {
    if (std::ranges::find(found_, mistake.value, &Text::value) != found_.end()) continue;
    const auto later = std::ranges::find_if(found_, [&](const Text& other) {
      return other.where.file == mistake.where.file && other.where.line > mistake.where.line;
    });
    found_.insert(later, mistake);
  }
  if (found_.size() > limits::mistakes_shown) raise();
}

bool Mistakes::attempt(const std::function<void()>& check) {
  try {
    check();
    return true;
  } catch (const CaseError& error) {
    add(error);
  } catch (const Unknown&) {
    // What it could not check, the set-up will.
  }
  return false;
}

void Mistakes::raise() const {
  if (!found_.empty()) throw CaseError(found_);
}

}  // namespace sphlume
