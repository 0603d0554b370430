// Where the files that a case names are, and AQUAgpusph's own among them.
#pragma once

#include <filesystem>
#include <set>

#include "core/error.hpp"

namespace sphlume::aquagpusph {

class Paths {
 public:
  /// With no `fixed_root`, the root starts as $AQUAGPUSPH_ROOT.
  explicit Paths(const std::filesystem::path& fixed_root);

  /// From the working folder, the root or the file that names it. Empty if it is in none of them. The first
  /// file that is found under some `resources` gives a root, if there is none yet.
  std::filesystem::path find(const Text& name);
  /// The same, or a refusal.
  std::filesystem::path require(const Text& name);
  /// Returns whether it exists.
  bool move_root(const Text& name);
  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  /// Whether a place is in AQUAgpusph's own presets, which the user has no reason to be warned about.
  [[nodiscard]] bool is_shipped(const Location& where) const;
  /// Logs it, once.
  void warn(const Location& where, const std::string& warning);

 private:
  std::filesystem::path root_;
  bool is_fixed_;
  std::set<std::string> warned_;
};

}  // namespace sphlume::aquagpusph
