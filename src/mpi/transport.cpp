// The Transport, on MPI. An error of MPI's own ends the job, as is its default.
#include "comm/transport.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <stdexcept>
#include <thread>

namespace sphlume {
namespace {

/// MPI counts in ints.
constexpr size_t longest_message = 1 << 30;

using namespace std::chrono_literals;
/// Halos travel while a CPU's kernels run, and each waking up costs those time. A collective goes in several
/// rounds, each of which waits for a nap to end, and the device is idle meanwhile.
constexpr std::chrono::nanoseconds nap_for_halos = 500us, nap_for_collectives = 20us;

class MpiTransport : public Transport {
 public:
  MpiTransport() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm_dup(MPI_COMM_WORLD, &control_);
    MPI_Comm_dup(MPI_COMM_WORLD, &work_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Allreduce(&rank_, &node_, 1, MPI_INT, MPI_MIN, machine);
    MPI_Comm_free(&machine);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override { MPI_Finalize(); }

  [[nodiscard]] std::string library() const override {
    std::string text(MPI_MAX_LIBRARY_VERSION_STRING, '\0');
    int length = 0;
    MPI_Get_library_version(text.data(), &length);
    std::ranges::replace(text, '\t', ' ');
    // The rest tells how it was built.
    return text.substr(0, std::min(text.find_first_of(",\n"), text.find('\0')));
  }
  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  [[nodiscard]] int node() const override { return node_; }

  void start(std::vector<Message> sent, std::vector<Message> wanted) override {
    Transfer& transfer = transfers_.emplace_back(Transfer{std::move(sent), std::move(wanted), {}});
    const auto post = [&](std::vector<Message>& messages, auto call) {
      for (auto& [peer, bytes] : messages) {
        for (size_t first = 0; first < bytes.size(); first += longest_message) {
          call(&bytes[first], static_cast<int>(std::min(bytes.size() - first, longest_message)), MPI_BYTE,
               peer, 0, work_, &transfer.requests.emplace_back());
        }
      }
    };
    post(transfer.wanted, MPI_Irecv);
    post(transfer.sent, MPI_Isend);
  }

  std::optional<std::vector<Message>> finish() override { return finish(true, nap_for_halos); }

  std::optional<Bytes> gather(Bytes own) override {
    const size_t block = own.size();
    return collective(MPI_Iallgather, std::move(own), block, work_);
  }

  std::optional<Bytes> all_to_all(Bytes blocks) override {
    const size_t block = blocks.size() / size_;
    return collective(MPI_Ialltoall, std::move(blocks), block, work_);
  }

  void raise_alarm() override {
    for (int peer = 0; peer < size_; ++peer) {
      if (peer != rank_) MPI_Isend(nullptr, 0, MPI_BYTE, peer, alarms_, control_, &sirens_.emplace_back());
    }
  }

  Bytes confer(Bytes own) override {
    const size_t block = own.size();
    return collective(MPI_Iallgather, std::move(own), block, control_).value();
  }

  /// A collective that some rank never joined cannot be cancelled, so its communicator is left behind.
  void recover() override {
    ++alarms_;
    MPI_Comm_dup(control_, &work_);
  }

 private:
  struct Transfer {
    std::vector<Message> sent, wanted;
    std::vector<MPI_Request> requests;
  };

  template <class Call>
  std::optional<Bytes> collective(Call call, Bytes own, size_t block, MPI_Comm among) {
    if (block > longest_message) throw std::runtime_error("the ranks cannot gather over 1 GB from each.");
    Transfer& transfer = transfers_.emplace_back();
    call(transfer.sent.emplace_back(Message{0, std::move(own)}).bytes.data(), static_cast<int>(block),
         MPI_BYTE, transfer.wanted.emplace_back(Message{0, Bytes(block * size_)}).bytes.data(),
         static_cast<int>(block), MPI_BYTE, among, &transfer.requests.emplace_back());
    auto arrived = finish(among != control_, nap_for_collectives);
    return arrived ? std::optional(std::move(arrived->front().bytes)) : std::nullopt;
  }

  /// MPI's own wait would spin on a core that the device's threads need. Naps grow with the wait, at first up
  /// to `short_nap`, and further once it is so long that they no longer matter.
  std::optional<std::vector<Message>> finish(bool heeds_alarm, std::chrono::nanoseconds short_nap) {
    Transfer& transfer = transfers_.back();
    const auto start = std::chrono::steady_clock::now();
    while (true) {
      int is_done = 0;
      MPI_Testall(static_cast<int>(transfer.requests.size()), transfer.requests.data(), &is_done,
                  MPI_STATUSES_IGNORE);
      if (is_done != 0) break;
      const std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - start;
      if (waited < 20us) {
        std::this_thread::yield();
        continue;
      }
      int is_alarmed = 0;
      MPI_Iprobe(MPI_ANY_SOURCE, alarms_, control_, &is_alarmed, MPI_STATUS_IGNORE);
      if (heeds_alarm && is_alarmed != 0) return std::nullopt;
      std::this_thread::sleep_for(std::min({waited / 4, std::max(short_nap, waited / 500), nap_for_halos}));
    }
    std::vector<Message> arrived = std::move(transfer.wanted);
    transfers_.pop_back();
    return arrived;
  }

  int rank_ = 0, size_ = 1, node_ = 0;
  MPI_Comm control_ = MPI_COMM_NULL, work_ = MPI_COMM_NULL;
  /// How many there have been, which is the tag of the next.
  int alarms_ = 0;
  std::list<MPI_Request> sirens_;
  /// Those that were abandoned, and then the one that is under way.
  std::list<Transfer> transfers_;
};

}  // namespace
}  // namespace sphlume

extern "C" [[gnu::visibility("default")]] sphlume::Transport* sphlume_join_ranks() {
  return new sphlume::MpiTransport();
}
