#include "particles/scalar_block.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/files.hpp"

namespace sphlume {

void ScalarBlock::place(Variable& scalar) {
  // OpenCL fills at a multiple of the size of a value, and a 3D matrix is aligned as its rows are.
  const size_t alignment =
      std::has_single_bit(scalar.type.bytes()) ? scalar.type.bytes() : scalar.type.bytes() / 3;
  host_.resize((host_.size() + alignment - 1) / alignment * alignment);
  scalar.storage = Variable::Storage::block;
  scalar.offset = host_.size();
  std::ranges::copy(pack(scalar.value, scalar.type), std::back_inserter(host_));
  if (!scalar.column) head_.end = host_.size();
  cells_ = {head_.end, host_.size()};
}

void ScalarBlock::upload(const std::vector<Curve*>& curves, Number real,
                         const std::vector<Sampled*>& sampled) {
  Bytes all = host_;
  const size_t size = Type{real}.bytes();
  for (Curve* curve : curves) {
    curve->offset = (all.size() + size - 1) / size * size;
    all.resize(curve->offset);
    for (const Numbers* column : {&curve->spline.times(), &curve->spline.values(), &curve->spline.slopes()}) {
      for (const double number : *column)
        std::ranges::copy(pack({number}, Type{real}), std::back_inserter(all));
    }
  }
  for (Sampled* function : sampled) {
    function->offset = (all.size() + size - 1) / size * size;
    all.resize(function->offset);
    std::ranges::copy(std::as_bytes(std::span(function->grid->values)), std::back_inserter(all));
  }
  buffer_ = device_.upload(all);
}

const Buffer& ScalarBlock::send() {
  while (!unsent_.empty()) {
    // See `scalars.cl`.
    std::array<std::array<std::uint64_t, 16>, 6> parts{};
    std::uint32_t count = 0;
    for (; count < 16 * parts.size() && !unsent_.empty(); ++count, unsent_.pop_back()) {
      parts[count / 16][count % 16] =
          std::uint64_t{unsent_.back()} << 8 | std::to_integer<std::uint64_t>(host_[unsent_.back()]);
    }
    if (!put_) put_ = device_.build(read_resource("kernels/scalars.cl")).at("put_bytes");
    const auto& [a, b, c, d, e, f] = parts;
    device_.launch(put_->with(a, b, c, d, e, f, count, buffer_), 1);
  }
  return buffer_;
}

const Buffer& ScalarBlock::for_writing() {
  head_.is_stale = cells_.is_stale = true;
  return send();
}

const Buffer& ScalarBlock::for_writing(const Variable& scalar) {
  part_of(scalar).stale_offsets.insert(scalar.offset);
  return send();
}

const Buffer& ScalarBlock::for_reporting() {
  head_.stale_offsets.insert(0);
  return send();
}

void ScalarBlock::set_status(const Status& status) {
  const auto bytes = std::as_bytes(std::span(&status, 1));
  const bool is_blank = std::ranges::all_of(bytes, [](std::byte each) { return each == std::byte{0}; });
  is_blank ? device_.zero(buffer_, bytes.size()) : device_.write(buffer_, bytes);
  std::ranges::copy(bytes, host_.begin());
  head_.stale_offsets.erase(0);
}

bool ScalarBlock::is_stale(const Variable& scalar) {
  const Part& part = part_of(scalar);
  return part.is_stale || part.stale_offsets.contains(scalar.offset);
}

void ScalarBlock::fetch(Part& part) {
  device_.read(send(), std::span(host_).subspan(part.begin, part.end - part.begin), part.begin);
  part = {part.begin, part.end};
}

std::span<const std::byte> ScalarBlock::bytes_of(const Variable& scalar) {
  if (is_stale(scalar)) fetch(part_of(scalar));
  return std::span(host_).subspan(scalar.offset, scalar.type.bytes());
}

Bytes ScalarBlock::copy(size_t begin, size_t end) {
  for (Part* part : {&head_, &cells_}) {
    if (begin < part->end && end > part->begin && (part->is_stale || !part->stale_offsets.empty()))
      fetch(*part);
  }
  return to_bytes<std::byte>(std::span(host_).subspan(begin, end - begin));
}

Numbers ScalarBlock::get(const Variable& scalar) { return unpack(bytes_of(scalar).data(), scalar.type); }

Status ScalarBlock::status() {
  if (head_.is_stale || head_.stale_offsets.contains(0)) fetch(head_);
  Status status{};
  std::memcpy(&status, host_.data(), sizeof status);
  return status;
}

void ScalarBlock::set(const Variable& scalar, std::span<const std::byte> value) {
  const bool is_unknown = is_stale(scalar);
  for (std::uint32_t k = 0; k < value.size(); ++k) {
    if (is_unknown || host_[scalar.offset + k] != value[k]) unsent_.push_back(scalar.offset + k);
  }
  std::ranges::copy(value, host_.begin() + scalar.offset);
  part_of(scalar).stale_offsets.erase(scalar.offset);
  // No kernel may ever ask for the block, and the list must not grow without end.
  if (unsent_.size() > host_.size()) send();
}

void ScalarBlock::take(const Transfers& pairs, ScalarBlock& from) {
  for (const auto& [target, source] : pairs) set(*target, from.bytes_of(*source));
}

}  // namespace sphlume
