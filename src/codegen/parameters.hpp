// The numbers that a kernel is given when it is launched. They stand in place of literals, so that a change
// to one compiles nothing.
#pragma once

#include "core/types.hpp"

namespace sphlume {

/// A struct of OpenCL C with its values, or an array of such structs.
class ParameterBlock {
 public:
  explicit ParameterBlock(size_t rows = 1) : rows_(rows) {}

  /// Adds a member, with a value for each row, and returns its name. Equal values do not share one, or the
  /// text would depend on them.
  std::string add(const Numbers& values, Number number);

  [[nodiscard]] std::string declaration(const std::string& type_name) const;
  [[nodiscard]] std::vector<std::byte> bytes() const;

 private:
  struct Member {
    Type type;
    size_t offset = 0;
    Numbers values;
  };

  size_t rows_;
  /// OpenCL C has no empty struct. This member also aligns every struct to 8 bytes.
  std::vector<Member> members_{{{Number::i64}, 0, Numbers(rows_)}};
};

}  // namespace sphlume
