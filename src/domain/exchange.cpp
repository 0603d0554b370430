#include "domain/exchange.hpp"

#include "core/files.hpp"

namespace sphlume {

FieldExchange::FieldExchange(Device& device, Variables& variables)
    : device_(device), variables_(variables), program_(device.build(read_resource("kernels/exchange.cl"))) {}

std::vector<size_t> FieldExchange::lay_out(const Route& route) const {
  constexpr size_t alignment = 16;
  std::vector<size_t> places{0};
  for (const auto& [field, family] : fields_) {
    const size_t bytes =
        (route.start(family + 1, 0) - route.start(family, 0)) * variables_[field].type.bytes();
    places.push_back((places.back() + bytes + alignment - 1) / alignment * alignment);
  }
  return places;
}

std::vector<std::pair<size_t, size_t>> FieldExchange::pieces_of(int rank, const Route& route,
                                                                const std::vector<size_t>& places) const {
  std::vector<std::pair<size_t, size_t>> pieces;
  for (size_t k = 0; k < fields_.size(); ++k) {
    const auto [field, family] = fields_[k];
    const size_t size = variables_[field].type.bytes();
    const size_t first = route.start(family, rank);
    if (const size_t count = route.start(family, rank + 1) - first; count > 0)
      pieces.emplace_back(places[k] + (first - route.start(family, 0)) * size, count * size);
  }
  return pieces;
}

void FieldExchange::launch(const std::string& verb, const Route& route, const std::vector<size_t>& places) {
  for (size_t k = 0; k < fields_.size(); ++k) {
    const Variable& field = variables_[fields_[k].field];
    const std::uint32_t first = route.start(fields_[k].family, 0);
    const std::uint32_t count = route.start(fields_[k].family + 1, 0) - first;
    if (count == 0) continue;
    const size_t word = field.type.bytes() % 4 == 0 ? 4 : 1;
    device_.launch_items(program_.at(verb + std::to_string(word))
                             .with(field.buffer, static_cast<std::uint32_t>(field.type.bytes() / word),
                                   route.slots, first, count, buffer_, std::uint64_t{places[k]}),
                         count);
  }
}

void FieldExchange::start(const std::vector<FamilyField>& fields, const Route& out, const Route& in) {
  fields_ = fields;
  const std::vector<size_t> places = lay_out(out);
  device_.make_room(buffer_, std::max(places.back(), lay_out(in).back()));
  launch("pack_", out, places);
  on_host_.resize(std::max(on_host_.size(), buffer_.bytes()));
  device_.read(buffer_, std::span(on_host_).first(places.back()));
}

void FieldExchange::post(const Route& out, const Route& in) {
  const std::vector<size_t> places = lay_out(out);
  const std::vector<size_t> arrivals = lay_out(in);
  std::vector<Message> sent;
  std::vector<Message> wanted;
  for (int rank = 0; rank < device_.ranks.size(); ++rank) {
    Bytes message;
    for (const auto& [first, size] : pieces_of(rank, out, places))
      message.insert(message.end(), &on_host_[first], &on_host_[first] + size);
    size_t coming = 0;
    for (const auto& [first, size] : pieces_of(rank, in, arrivals)) coming += size;
    if (coming > 0) wanted.push_back({rank, Bytes(coming)});
    if (message.empty()) continue;
    traffic += {message.size(), 1};
    sent.push_back({rank, std::move(message)});
  }
  device_.ranks.start(std::move(sent), std::move(wanted));
}

void FieldExchange::finish(const Route& out, const Route& in) {
  post(out, in);
  const std::vector<size_t> places = lay_out(in);
  for (const auto& [rank, message] : device_.ranks.finish()) {
    const std::byte* next = message.data();
    for (const auto& [first, size] : pieces_of(rank, in, places)) {
      std::memcpy(&on_host_[first], next, size);
      next += size;
    }
  }
  device_.write(buffer_, std::span(on_host_).first(places.back()));
  launch("unpack_", in, places);
}

}  // namespace sphlume
