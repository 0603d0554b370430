// Sends the values of fields along routes, in one message to each rank that gets any.
#pragma once

#include "domain/routes.hpp"
#include "variables/variables.hpp"

namespace sphlume {

/// A field, on the particles of one family.
struct FamilyField {
  int field = 0;
  int family = 0;

  auto operator<=>(const FamilyField&) const = default;
};

/// What a rank has sent.
struct Traffic {
  std::uint64_t bytes = 0, messages = 0;

  Traffic& operator+=(const Traffic& more) {
    bytes += more.bytes;
    messages += more.messages;
    return *this;
  }
};

class FieldExchange {
 public:
  FieldExchange(Device& device, Variables& variables);

  /// Takes what is to go from the device, which is then free for other work. `in` needs no slots yet.
  void start(const std::vector<FamilyField>& fields, const Route& out, const Route& in);
  /// Sends it, waits for the other ranks, and queues the writing of what has come.
  void finish(const Route& out, const Route& in);
  /// Gives back the memory that a large exchange took.
  void tidy() {
    buffer_ = {};
    on_host_ = Bytes();
  }

  Traffic traffic;

 private:
  /// Where each field starts in the buffer, and the end of the last.
  [[nodiscard]] std::vector<size_t> lay_out(const Route& route) const;
  /// The pieces of the buffer that are for, or from, one rank: their starts and their sizes.
  [[nodiscard]] std::vector<std::pair<size_t, size_t>> pieces_of(int rank, const Route& route,
                                                                 const std::vector<size_t>& places) const;
  void post(const Route& out, const Route& in);
  void launch(const std::string& verb, const Route& route, const std::vector<size_t>& places);

  Device& device_;
  Variables& variables_;
  Program program_;
  std::vector<FamilyField> fields_;
  Buffer buffer_;
  Bytes on_host_;
};

}  // namespace sphlume
