// The link between two levels of spacing: each particle of fluid on the finer has a parent on the coarser.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

class Kinship {
 public:
  /// A field of one level that takes its values from a field of the other. Both are by index, which is the
  /// same on all levels.
  struct Transfer {
    int target, source;
  };
  /// Those that the fields' attributes `coarser` or `finer` ask for.
  static std::vector<Transfer> transfers(std::optional<int> Variable::*source, Variables& variables);

  /// `link` is the finer level's field with 1 more than the parent's id. On one rank it all stays on the
  /// device, unless the server is plain.
  static std::unique_ptr<Kinship> between(CalcServer& coarse, int link);
  virtual ~Kinship() = default;
  Kinship(const Kinship&) = delete;
  Kinship& operator=(const Kinship&) = delete;

  /// Gives each particle the nearest of its set for a parent.
  void link_to_nearest();
  /// After the link field has changed.
  void forget() { known_.reset(); }

  /// Children get their parents' values, and from `r` the way to them. One with no parent gets zeros.
  void hand_down();
  /// Parents get the sum of their children's `m`, and of any other field the mean by mass. From `r` they get
  /// the way to their children's centre of mass. One with no children gets zeros.
  void collect();

 protected:
  Kinship(CalcServer& coarse, int link);

  virtual void find_parents() = 0;
  virtual void gather() = 0;
  virtual void sum() = 0;

  CalcServer &coarse_, &fine_;
  const Variable& link_;
  /// Without those whose target nothing reads.
  std::vector<Transfer> down_, up_;

 private:
  void update();

  /// How often each level had been sorted when the parents' slots were found.
  std::optional<std::pair<size_t, size_t>> known_;
};

/// The plain twin, which also serves several ranks.
std::unique_ptr<Kinship> kinship_on_host(CalcServer& coarse, int link);
std::unique_ptr<Kinship> kinship_on_device(CalcServer& coarse, int link);

/// The values of a field in this rank's fluid, with a row of components for each particle. Positions are as
/// they are stored.
Numbers download_fluid(const Variable& field, CalcServer& server);

}  // namespace sphlume
