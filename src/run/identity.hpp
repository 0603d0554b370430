// What a checkpoint says of the case that it was made from.
#pragma once

#include "setup/simulation.hpp"

namespace sphlume {

/// Things that have to match, and what each is like. Checkpoints hold these words, so they cannot change.
using Outline = std::map<std::string, std::string>;

class Identity {
 public:
  /// Takes the case and its files as they are now, just after the set-up.
  Identity(const CaseDescription& description, const Simulation& simulation);

  /// Saves it; or refuses a case whose particles or fields are not those of the checkpoint, and tells of any
  /// other change.
  void serialize(const State& state);
  /// After loading, for a run that goes on with the checkpoint's particles.
  void adopt_first_counts() { server_.particles.adopt_first_counts(first_counts_); }

 private:
  void outline_particles();
  void outline_sources(const Element& set, size_t number);
  void outline_files(const Element& element, const std::string& set, int& count);
  void load(const State& state);
  void excuse_other_filling(Outline& earlier);

  CalcServer& server_;
  RasterChecksums raster_checksums_;
  std::string xml_;
  /// The files of the case's own components, one after another.
  std::string components_;
  /// The particles and fields; and what their values at the start were made from.
  Outline outline_, sources_;
  /// The file that each of those sources is, for a message.
  Outline file_names_;
  /// Of each set, when the run first started.
  std::vector<std::uint64_t> first_counts_;
};

/// What the set-up of a resumed run takes over.
void recall_set_up(const State& state, SetUpOptions& options);

}  // namespace sphlume
