// Cuts a formula into numbers, words and signs.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace sphlume {

struct Token {
  enum class Kind { number, word, sign, end };

  Kind kind = Kind::end;
  std::string text;
  double number = 0;
  Location where;     ///< columns count from the start of the line, or of the attribute's value
  size_t offset = 0;  ///< in the source
};

/// The last token is of the kind `end`. Comments run from `//` to the end of the line.
std::vector<Token> tokenize(const Text& source);

}  // namespace sphlume
