// The variables that a tool's attributes name, checked, and their buffers as kernels expect them.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// A field or an array that the tool reads.
Variable& input_operand(const Declaration& tool, const std::string& attribute, CalcServer& server);
/// One that it writes, with elements of this type.
Variable& output_operand(const Declaration& tool, const std::string& attribute, const Type& type,
                         CalcServer& server);

void require_writable(const Variable& variable, const Location& where);
void require_type(const Variable& variable, const Type& type, const Location& where);
/// Lengths are compared at the start. Fields can only get shorter.
void require_room(const Variable& in, const Variable& out, const Location& where, const CalcServer& server);

/// A field's or an array's buffer in its declared type. For `r` that is a copy in metres.
class PlainView {
 public:
  explicit PlainView(const Variable& variable) : variable_(&variable) {}

  void prepare(CalcServer& server);
  /// Valid until the next tool runs.
  Buffer open(CalcServer& server);
  /// After writing to the buffer.
  void commit(CalcServer& server);

 private:
  void convert(const std::string& kernel, CalcServer& server);

  const Variable* variable_;
  Program program_;
  Buffer metres_;
};

}  // namespace sphlume
