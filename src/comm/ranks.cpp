#include "comm/ranks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <utility>

#include "comm/launcher.hpp"
#include "core/files.hpp"

namespace sphlume {
namespace {

enum class Fate : std::uint64_t { done, alarmed, failed, failed_in_step, refused };

/// How a rank has come out of `together`.
struct Report {
  Fate fate = Fate::done;
  std::uint64_t depth = 0;
  std::uint64_t letters = 0;
};

std::pair<Fate, std::string> fate_of(const std::function<void()>& work) {
  try {
    work();
    return {Fate::done, ""};
  } catch (const CaseError& error) {
    return {Fate::refused, error.what()};
  } catch (const TimedError& error) {
    return {Fate::failed_in_step, error.what()};
  } catch (const std::exception& error) {
    return {Fate::failed, error.what()};
  }
}

}  // namespace

struct Ranks::Link {
  std::unique_ptr<Transport> transport;
  /// Of calls of `together` within each other.
  std::uint64_t depth = 0;
  /// If so, whatever this rank fails with follows from another's failure, however it has been reworded.
  bool is_alarmed = false;

  /// Outside `together`, a wait could end at the alarm of a rank that is ahead, with nobody to answer it.
  /// That would hang one run in many, so it fails in all.
  [[nodiscard]] Transport& for_work() const {
    if (depth == 0) throw std::logic_error("the ranks may communicate only within Ranks::together.");
    return *transport;
  }

  template <class T>
  T unless_alarmed(std::optional<T> result) {
    if (result) return std::move(*result);
    is_alarmed = true;
    throw RunError("another rank has failed.");
  }
};

Ranks Ranks::launched() {
  Ranks ranks;
  const std::optional<Launcher> launcher = find_launcher();
  ranks.is_launched_ = launcher.has_value();
  // One process needs no MPI, so it runs under the launcher of any.
  if (!launcher || launcher->processes == 1) return ranks;
  const auto join = reinterpret_cast<Transport* (*)()>(
      module_function("mpi.so", "sphlume_join_ranks", "several ranks talk through MPI", {"mpirun"},
                      "Install Open MPI, as with 'sudo apt install openmpi-bin', or load its module. For "
                      "another MPI, build Sphlume from source with that"));
  ranks.link_ = std::make_shared<Link>(Link{std::unique_ptr<Transport>(join())});
  ranks.rank_ = ranks.link_->transport->rank();
  ranks.size_ = ranks.link_->transport->size();
  // An MPI that does not understand the launcher takes each process for a whole job.
  if (launcher->processes > 1 && !ranks.are_several()) {
    throw CaseError(fmt::format(
        "A launcher has started {} processes, but {}, which Sphlume was built with, cannot join them into "
        "one "
        "run. Use that MPI's own mpirun or 'srun --mpi=pmix', or build Sphlume with the launcher's MPI. If "
        "each process is meant to be a run of its own, unset {} for it.",
        *launcher->processes, ranks.link_->transport->library(), fmt::join(launcher->variables, " and ")));
  }
  return ranks;
}

int Ranks::node() const { return are_several() ? link_->transport->node() : 0; }

std::pair<std::uint64_t, std::uint64_t> Ranks::share(std::uint64_t count) const {
  const auto edge = [&](std::uint64_t k) { return count / size_ * k + count % size_ * k / size_; };
  return {edge(rank_), edge(rank_ + 1)};
}

Bytes Ranks::all_gather_equal(Bytes own) const {
  return are_several() ? link_->unless_alarmed(link_->for_work().gather(std::move(own))) : own;
}

std::vector<Bytes> Ranks::all_gather_any(Bytes own) const {
  const std::vector<size_t> sizes = all_gather(own.size());
  const size_t longest = std::ranges::max(sizes);
  own.resize(longest);
  const Bytes all = longest == 0 ? Bytes() : all_gather_equal(std::move(own));
  std::vector<Bytes> each;
  each.reserve(sizes.size());
  for (const size_t size : sizes)
    each.push_back(to_bytes(std::span(all).subspan(each.size() * longest, size)));
  return each;
}

std::vector<std::uint64_t> Ranks::all_to_all_counts(const std::vector<std::uint64_t>& counts) const {
  if (!are_several()) return counts;
  return from_bytes<std::vector<std::uint64_t>>(
      link_->unless_alarmed(link_->for_work().all_to_all(to_bytes(std::span(counts)))));
}

std::vector<Bytes> Ranks::all_to_all(std::vector<Bytes> parts) const {
  if (!are_several()) return parts;
  std::vector<std::uint64_t> sizes(size_);
  std::ranges::transform(parts, sizes.begin(), &Bytes::size);
  sizes = all_to_all_counts(sizes);
  std::vector<Message> sent;
  std::vector<Message> wanted;
  for (int peer = 0; peer < size_; ++peer) {
    if (peer == rank_) continue;
    sent.push_back({peer, std::move(parts[peer])});
    wanted.push_back({peer, Bytes(sizes[peer])});
  }
  start(std::move(sent), std::move(wanted));
  for (Message& message : finish()) parts[message.peer] = std::move(message.bytes);
  return parts;
}

Bytes Ranks::broadcast(const Bytes& own) const {
  return all_to_all(is_first() ? std::vector<Bytes>(size_, own) : std::vector<Bytes>(size_)).front();
}

std::vector<Bytes> Ranks::collect(Bytes own) const {
  std::vector<Bytes> parts(size_);
  parts.front() = std::move(own);
  parts = all_to_all(std::move(parts));
  return is_first() ? std::move(parts) : std::vector<Bytes>();
}

void Ranks::start(std::vector<Message> sent, std::vector<Message> wanted) const {
  link_->for_work().start(std::move(sent), std::move(wanted));
}

std::vector<Message> Ranks::finish() const { return link_->unless_alarmed(link_->for_work().finish()); }

void Ranks::together(const std::function<void()>& work) const {
  if (!are_several()) return work();
  Transport& transport = *link_->transport;
  const std::uint64_t depth = ++link_->depth;
  auto [fate, message] = fate_of(work);
  if (std::exchange(link_->is_alarmed, false)) fate = Fate::alarmed;
  --link_->depth;
  while (true) {
    if (fate != Fate::done) transport.raise_alarm();
    const Report own{fate, depth, message.size()};
    const auto reports = from_bytes<std::vector<Report>>(transport.confer(to_bytes(std::span(&own, 1))));
    const auto worst = std::ranges::max_element(reports, {}, &Report::fate);
    if (worst->fate == Fate::done) return;
    Bytes text = to_bytes<char>(message);
    text.resize(worst->letters);
    const Bytes texts = transport.confer(text);
    transport.recover();
    // Others have met the failure within a call that this rank never reached. They go on, and come here
    // later.
    if (std::ranges::max(reports, {}, &Report::depth).depth > depth) continue;
    const auto cause = from_bytes<std::string>(
        std::span(texts).subspan((worst - reports.begin()) * text.size(), text.size()));
    if (worst->fate == Fate::refused) throw CaseError(cause);
    if (worst->fate == Fate::failed_in_step) throw TimedError(cause);
    throw RunError(cause);
  }
}

}  // namespace sphlume
