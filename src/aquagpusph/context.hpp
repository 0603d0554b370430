// A case of the dialect on a CalcServer. Its particles are plain arrays, which its own tools keep in order.
#pragma once

#include "aquagpusph/description.hpp"
#include "aquagpusph/expression.hpp"
#include "core/stopwatch.hpp"

namespace sphlume::aquagpusph {

struct SetRange {
  std::uint32_t first = 0, count = 0;
};

class Context {
 public:
  /// Counts the particles, makes the variables and evaluates the definitions.
  Context(Description described, int dims, Device& device, Ranks all);

  /// Each runs a case of its own, so the server knows nothing of them.
  Ranks ranks;
  Description description;
  Layout layout;
  CalcServer server;
  std::vector<SetRange> sets;
  /// The device's `compile_flags`, and the options for the case's definitions.
  std::string compile_flags, definitions;
  /// The last line of each report for the screen.
  std::vector<std::string> screen;
  /// The tools that have been reached in this step, and when, in seconds of the run.
  std::vector<std::pair<const Tool*, double>> reached;
  Stopwatch since_start;

  /// The largest of `t`, `iter` and `frame` over its end.
  double part_done();

  [[nodiscard]] std::uint32_t particles() const { return sets.back().first + sets.back().count; }

  /// The variable of a name. Each refuses another kind, or another type than the one that is given.
  Variable& scalar(const Text& name, const std::optional<Type>& type = {});
  Variable& array(const Text& name, const std::optional<Type>& type = {});
  /// Refuses an array that is shorter.
  static void require_length(const Variable& array, size_t length, const Location& where);

  /// Of a scalar that is known to exist.
  double number(const std::string& name) { return server.value_of(server.variables[name]).front(); }
  void set(const std::string& name, double value);
  /// An attribute that must be a plain number, which is not negative.
  static double plain_number(const Element& element, const std::string& attribute);

  /// Gives `id` and `iset` their first values.
  void number_particles();

 private:
  void declare_built_ins();
  void declare(const Element& element, std::map<std::string, Bytes>& values);
  void allocate(const std::map<std::string, Bytes>& values);
  void define(const Element& element);
  void set_scalars();
};

}  // namespace sphlume::aquagpusph
