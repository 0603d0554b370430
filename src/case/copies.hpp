// `Copies`: a body stands for one copy of itself for each row of a table.
#pragma once

#include "case/xml.hpp"

namespace sphlume {

/// Puts the copies in the place of each set that has some. A copy has a numbered name, the attribute
/// `copy_of`, and its move from where it is written as `first_shift` and `first_angles`.
void make_copies(std::vector<Element>& sets, int dims);

}  // namespace sphlume
