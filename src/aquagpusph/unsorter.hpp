// Brings the values of one set to the host, in the order of `id`.
#pragma once

#include "aquagpusph/context.hpp"

namespace sphlume::aquagpusph {

struct Column {
  std::string name;
  Type type;
  Bytes values;

  [[nodiscard]] const std::byte* at(size_t row) const { return &values[row * type.bytes()]; }
};

class Unsorter {
 public:
  /// `fields` must be arrays with an element for each particle.
  Unsorter(const std::vector<Text>& fields, const SetRange& range, Context& context);

  /// Fails if `id` no longer has each of the set's numbers.
  std::vector<Column> fetch();
  [[nodiscard]] const std::vector<const Variable*>& fields() const { return fields_; }

 private:
  Context& context_;
  SetRange range_;
  std::vector<const Variable*> fields_;
  Program program_;
};

}  // namespace sphlume::aquagpusph
