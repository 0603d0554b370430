// The processes of one run. All of them make the same calls in the same order, unless a call says otherwise,
// and they communicate only within `together`.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "comm/transport.hpp"

namespace sphlume {

template <class T>
Bytes to_bytes(std::span<const T> values) {
  const auto bytes = std::as_bytes(values);
  return {bytes.begin(), bytes.end()};
}

/// A vector or a string.
template <class List>
List from_bytes(std::span<const std::byte> bytes) {
  List values;
  values.resize(bytes.size() / sizeof(typename List::value_type));
  if (!bytes.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
  return values;
}

/// By default this process alone. Copies stand for the same ranks.
class Ranks {
 public:
  /// Those that `mpirun` or `srun` has started, if one has. Refuses a launcher whose processes cannot
  /// reach each other. Call it once.
  static Ranks launched();

  [[nodiscard]] bool is_launched() const { return is_launched_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool are_several() const { return size_ > 1; }
  /// The first rank speaks and writes for all.
  [[nodiscard]] bool is_first() const { return rank_ == 0; }
  /// The same number for ranks on one machine.
  [[nodiscard]] int node() const;
  /// This rank's part of [0, count), when each takes one stretch.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> share(std::uint64_t count) const;

  /// Every rank's bytes, one after another. All have equally many.
  [[nodiscard]] Bytes all_gather_equal(Bytes own) const;
  /// Every rank's value.
  template <class T>
  [[nodiscard]] std::vector<T> all_gather(const T& own) const {
    return from_bytes<std::vector<T>>(all_gather_equal(to_bytes(std::span(&own, 1))));
  }
  /// Every rank's vector or string, of any length.
  template <class List>
  [[nodiscard]] std::vector<List> all_gather_lists(const List& own) const {
    std::vector<List> all;
    for (const Bytes& each : all_gather_any(to_bytes(std::span(own.data(), own.size()))))
      all.push_back(from_bytes<List>(each));
    return all;
  }
  /// The same, one after another.
  template <class List>
  [[nodiscard]] List join(const List& own) const {
    List all;
    for (const List& each : all_gather_lists(own)) all.insert(all.end(), each.begin(), each.end());
    return all;
  }
  /// In the order of the ranks, so all get the same bits.
  template <class T>
  [[nodiscard]] T sum(const T& own) const {
    T total{};
    for (const T& each : all_gather(own)) total += each;
    return total;
  }
  template <class T>
  [[nodiscard]] T most(const T& own) const {
    return std::ranges::max(all_gather(own));
  }
  [[nodiscard]] bool any(bool own) const { return most(static_cast<int>(own)) != 0; }
  /// Returns when all have called it.
  void barrier() const { static_cast<void>(any(false)); }
  /// The first rank's bytes.
  [[nodiscard]] Bytes broadcast(const Bytes& own) const;
  /// Gives `parts[k]` to rank k, and returns what each has for this one.
  [[nodiscard]] std::vector<Bytes> all_to_all(std::vector<Bytes> parts) const;
  /// The same for one number to each, or for equally many.
  [[nodiscard]] std::vector<std::uint64_t> all_to_all_counts(const std::vector<std::uint64_t>& counts) const;
  /// The first rank gets every rank's bytes, and the others get nothing.
  [[nodiscard]] std::vector<Bytes> collect(Bytes own) const;

  /// A transfer between some ranks, which may do other work until they `finish` it. See Transport.
  void start(std::vector<Message> sent, std::vector<Message> wanted) const;
  [[nodiscard]] std::vector<Message> finish() const;

  /// Runs `work` on every rank. If it throws on any, the others stop waiting for that one, and all throw the
  /// CaseError or RunError of the first. Otherwise it returns when all have done it.
  void together(const std::function<void()>& work) const;

 private:
  struct Link;

  [[nodiscard]] std::vector<Bytes> all_gather_any(Bytes own) const;

  std::shared_ptr<Link> link_;
  bool is_launched_ = false;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace sphlume
