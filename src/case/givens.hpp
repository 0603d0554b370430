// Conditions on which attributes and children an element was given. They decide what a component expands to.
#pragma once

#include <span>

#include "case/component.hpp"
#include "case/description.hpp"

namespace sphlume {

/// A formula of `and`, `or`, `not`, `+` and comparisons. An attribute's name is 1 if it is given,
/// `NAME.VALUE` if it has that choice, and `NAME.is_formula` if it is more than a number. A child's name
/// counts those children, and `dims` is the case's.
bool holds(const Text& condition, const Element& element, int dims);

/// Whether a child of the element's component counts for it, as it does unless its `when` fails. That may
/// also count the zones of a kind, as `case.NAME`.
bool applies(const Element& child, const Element& element, int dims, std::span<const Declaration> zones);

/// Gives the element and its children the attributes that they lack and that have a default.
void apply_defaults(Element& element, int dims);

/// Refuses an attribute that is missing, is not among its choices, or is not for the choices made.
void check_givens(const Element& element, int dims);

/// A vector for an axis such as `x` or `-y`. Anything else stays as it is.
Text spell_out_axis(const Text& direction, int dims);

}  // namespace sphlume
