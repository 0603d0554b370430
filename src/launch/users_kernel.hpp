// A user's OpenCL C, with each parameter bound to the variable of its name.
#pragma once

#include "launch/operands.hpp"

namespace sphlume {

class UsersKernel {
 public:
  /// The declaration's `entry`, if it has one, picks among several kernels.
  UsersKernel(const Text& source, const Declaration& declaration, CalcServer& server);

  [[nodiscard]] const Access& access() const { return access_; }
  [[nodiscard]] bool takes_fields() const;
  void prepare(CalcServer& server);
  /// By default with a work-item for each particle.
  void launch(std::optional<size_t> threads, CalcServer& server);

 private:
  struct Argument {
    const Variable* variable;
    Type type;
    PlainView view;
  };

  void bind(const Parameter& parameter, const Declaration& declaration, const Text& source,
            CalcServer& server);

  void note_neighbours(const Declaration& declaration, CalcServer& server);

  Kernel kernel_;
  std::vector<Argument> arguments_;
  Access access_;
  std::set<FamilyField> of_ghosts_;
  bool searches_;
};

}  // namespace sphlume
