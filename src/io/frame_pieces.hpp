// A frame that comes a piece at a time, so that no rank has to hold all of it.
#pragma once

#include "comm/ranks.hpp"
#include "io/set_frame.hpp"

namespace sphlume {

struct FramePieces {
  using Visit = std::function<void(const SetFrame&)>;

  /// Of the particles in all.
  size_t count = 0;
  /// Call it once. It visits the pieces in order, and there is at least one.
  std::function<void(const Visit&)> for_each;

  /// A frame in one piece. It must outlive the result.
  // NOLINTNEXTLINE(google-explicit-constructor)
  FramePieces(const SetFrame& whole)
      : count(whole.points.size()), for_each([&whole](const Visit& visit) { visit(whole); }) {}
  /// The ranks' parts, each in the order of its first array, which is `id`. All ranks have to go through the
  /// pieces, and the first alone is shown them.
  FramePieces(const SetFrame& own, const Ranks& ranks);

  [[nodiscard]] SetFrame joined() const;
};

}  // namespace sphlume
