// The columns of a table of scalars over time.
#pragma once

#include "server/scalar_formula.hpp"

namespace sphlume {

/// `t`, and then formulas of scalars that are evaluated on the host. There may be tens of thousands, so they
/// are one graph. On a level of spacing each is multiplied by its `weight`, which by default is 1 on the
/// coarsest alone.
class Columns {
 public:
  Columns(const std::vector<Declaration>& declared, CalcServer& server);

  [[nodiscard]] bool empty() const { return headers_.size() == 1; }
  [[nodiscard]] const Touched& reads() const { return reads_; }
  /// A vector has a column for each component: `load.x`, `load.y`.
  [[nodiscard]] const std::vector<std::string>& headers() const { return headers_; }
  /// Takes all that the row needs from the server, once the variables have their storage. The function that
  /// it returns works the row out. That may be on another thread, but before the next row is taken.
  [[nodiscard]] std::function<Numbers()> take_row(CalcServer& server) const;
  [[nodiscard]] Numbers row(CalcServer& server) const { return take_row(server)(); }

 private:
  struct Formulas;

  std::shared_ptr<Formulas> formulas_;
  std::vector<std::string> headers_{"t"};
  Touched reads_;
};

}  // namespace sphlume
