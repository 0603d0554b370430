// Finds the particles that are to bear others, and adds those.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// Matches the same in `emit.cl`.
struct Parent {
  std::uint64_t id;
  std::uint32_t slot;
  float wish;
  /// Its own set at first, and then that of the new particle.
  std::uint32_t set;
  /// Tells apart those that it bears at once.
  std::uint32_t child;
};

class Parents {
 public:
  void prepare(const SetMask& sets, CalcServer& server);
  /// Those in which the field is not 0, in no fixed order.
  std::vector<Parent> find(const Variable& wishes, CalcServer& server);
  /// Adds a particle for each, and sorts the list into their order. Returns false if no rank has any.
  bool bear(std::vector<Parent>& parents, ParticleStore& into);

  /// These are for the particles that have just been added.
  [[nodiscard]] std::uint32_t first_slot() const { return first_; }
  void inherit(const std::vector<int>& fields, ParticleStore& from, ParticleStore& into) const;
  /// Gives each parent 1 more than the id of its child.
  void tell(const Variable& field, CalcServer& server);

 private:
  Program program_;
  Buffer sets_, list_, found_, slots_;
  std::uint32_t first_ = 0, count_ = 0;
};

}  // namespace sphlume
