// The dialect's expressions, which are muParser's with `%` and `!`. The host works them out in double.
#pragma once

#include "aquagpusph/types.hpp"
#include "server/calc_server.hpp"

namespace sphlume::aquagpusph {

class Expression {
 public:
  /// With an expression for each component of the type. Throws a CaseError.
  Expression(const Text& text, const Type& type, CalcServer& server);
  Expression(Expression&&) noexcept;
  ~Expression();

  /// From the scalars as they are now, for which it may wait for the device.
  [[nodiscard]] Bytes value() const;
  /// The first component, as the type has it.
  [[nodiscard]] double number() const { return type_.load(value().data(), 0); }
  [[nodiscard]] const Touched& reads() const { return reads_; }
  /// As in ", with a = 1, b = 2".
  [[nodiscard]] std::string describe_operands() const;

  /// The parts of a text between semicolons, and commas outside parentheses.
  static std::vector<std::string> split(const std::string& text);

 private:
  struct Part;
  void bind(Part& part, const Text& text);

  Type type_;
  CalcServer& server_;
  /// With the components that are plain numbers in place.
  Bytes literals_;
  std::vector<std::unique_ptr<Part>> parts_;
  Touched reads_;
};

}  // namespace sphlume::aquagpusph
