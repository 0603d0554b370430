// Reads a preset on behalf of one element, and puts that element's attributes into it.
#pragma once

#include <span>

#include "case/gatherer.hpp"

namespace sphlume {

/// Adds the preset to what `presets` has found, with `sets` in place of `these`. What it requires, or fails
/// at in a run, is blamed on the element. Returns its variables, which stay valid until more is read.
std::span<Declaration> instantiate(const Element& preset, const Element& element, const Scope& scope,
                                   const std::optional<Text>& sets, Gatherer& presets);

/// An attribute NAME takes the place of the variable or function NAME, unless that is a fact, and sets
/// `has_NAME`.
void bind_attributes(const Element& element, std::span<Declaration> variables, int dims);

/// Refuses an attribute that would have no effect, as when its variable is misspelt.
void require_used(const Element& element, std::span<const Declaration> variables);

/// A preset that only includes this file.
inline Element preset_including(const Text& file, const Location& where = {}) {
  return {.children = {{.name = "Include", .where = where, .attributes = {{"file", file}}}}};
}

}  // namespace sphlume
