// `mpi-sync`: sends elements of arrays to the ranks that a mask names.
#include <fmt/format.h>

#include "aquagpusph/tools.hpp"

namespace sphlume::aquagpusph {
namespace {

std::vector<int> peers_of(const Element& element, Context& context) {
  const Text listed = element.get("processes", "");
  std::vector<double> wanted;
  for (const std::string& part : Expression::split(listed.value)) {
    if (part.find_first_not_of(" \t\r\n") != std::string::npos)
      wanted.push_back(Expression({part, listed.where}, {Number::i32}, context.server).number());
  }
  for (int rank = 0, count = wanted.empty() ? context.ranks.size() : 0; rank < count; ++rank)
    wanted.push_back(rank);
  std::vector<int> peers;
  for (const double rank : wanted) {
    if (rank >= 0 && rank < context.ranks.size() && rank != context.ranks.rank() &&
        std::ranges::find(peers, rank) == peers.end())
      peers.push_back(static_cast<int>(rank));
  }
  return peers;
}

class MpiSync : public Tool {
 public:
  MpiSync(const Element& element, Context& context)
      : ranks_(context.ranks),
        mask_(context.array(element.at("mask"), Type{context.layout.index})),
        peers_(peers_of(element, context)) {
    for (const Text& name : names_in(element.at("fields"))) {
      fields_.push_back(&context.array(name));
      Context::require_length(*fields_.back(), mask_.length, name.where);
    }
  }

  [[nodiscard]] Access access() const override {
    Access access;
    access.write_buffer(mask_);
    for (const Variable* field : fields_) access.write_buffer(*field);
    return access;
  }

  void run(CalcServer& server) override {
    if (peers_.empty()) return;
    Device& device = server.device;
    const size_t mask_size = mask_.type.bytes();
    const Bytes mask = device.download<std::byte>(mask_.buffer, mask_.length * mask_size);
    std::vector<std::vector<std::uint32_t>> leaving(ranks_.size());
    for (std::uint32_t k = 0; k < mask_.length; ++k) {
      const double rank = mask_.type.load(&mask[k * mask_size], 0);
      if (rank < ranks_.size() && rank != ranks_.rank()) leaving[static_cast<size_t>(rank)].push_back(k);
    }
    const std::vector<Message> arrived = trade(leaving, server);

    device.fill(mask_.buffer, pack({1.0 * ranks_.rank()}, mask_.type), mask_.length);
    size_t first = 0;
    for (size_t k = 0; k < peers_.size(); ++k) {
      std::span<const std::byte> rest = arrived[k].bytes;
      for (const Variable* field : fields_) {
        const size_t size = field->type.bytes();
        device.write(field->buffer, rest.first(counts_[k] * size), first * size);
        rest = rest.subspan(counts_[k] * size);
      }
      device.fill(mask_.buffer, pack({1.0 * peers_[k]}, mask_.type), counts_[k], first * mask_size);
      first += counts_[k];
    }
  }

 private:
  /// What is to come from each peer, in `counts_`.
  void trade_counts(const std::vector<std::vector<std::uint32_t>>& leaving) {
    std::vector<Message> sent;
    for (const int peer : peers_) sent.push_back({peer, to_bytes<size_t>(std::array{leaving[peer].size()})});
    ranks_.start(sent, sent);
    counts_.clear();
    size_t all = 0;
    for (const Message& message : ranks_.finish())
      all += counts_.emplace_back(from_bytes<std::vector<size_t>>(message.bytes).front());
    if (all <= mask_.length) return;
    throw RunError(fmt::format("{} brings {} elements to rank {}, whose '{}' has {}. Make its arrays longer.",
                               title(), all, ranks_.rank(), mask_.name, mask_.length));
  }

  std::vector<Message> trade(const std::vector<std::vector<std::uint32_t>>& leaving, CalcServer& server) {
    trade_counts(leaving);
    Device& device = server.device;
    std::vector<Message> sent;
    std::vector<Message> wanted;
    for (size_t k = 0; k < peers_.size(); ++k) {
      const std::vector<std::uint32_t>& elements = leaving[peers_[k]];
      const Permutation chosen{device.upload(elements), static_cast<std::uint32_t>(elements.size())};
      Bytes& message = sent.emplace_back(Message{peers_[k], {}}).bytes;
      size_t row = 0;
      for (const Variable* field : fields_) {
        const size_t bytes = elements.size() * field->type.bytes();
        device.make_room(staging_, bytes);
        server.particles.permute().gather(field->buffer, chosen, field->type.bytes(), staging_);
        message.resize(message.size() + bytes);
        device.read(staging_, std::span(message).last(bytes));
        row += field->type.bytes();
      }
      wanted.push_back({peers_[k], Bytes(counts_[k] * row)});
    }
    ranks_.start(std::move(sent), std::move(wanted));
    return ranks_.finish();
  }

  Ranks ranks_;
  const Variable& mask_;
  std::vector<int> peers_;
  std::vector<const Variable*> fields_;
  std::vector<size_t> counts_;
  Buffer staging_;
};

}  // namespace

Made make_mpi_sync(const Element& element, Context& context) {
  return std::make_shared<MpiSync>(element, context);
}

}  // namespace sphlume::aquagpusph
