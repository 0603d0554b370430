#include "server/scalar_block.hpp"

#include <algorithm>
#include <cstring>

namespace sphlume {

void ScalarBlock::place(Variable& scalar) {
  const size_t alignment = scalar.type.bytes() == 64 ? 64 : 32;
  host_.resize((host_.size() + alignment - 1) / alignment * alignment);
  scalar.storage = Variable::Storage::block;
  scalar.offset = host_.size();
  std::ranges::copy(pack(scalar.value, scalar.type), std::back_inserter(host_));
}

void ScalarBlock::upload() { buffer_ = device_.upload(host_); }

const Buffer& ScalarBlock::for_writing() {
  stale_ = true;
  return buffer_;
}

const Buffer& ScalarBlock::for_writing(const Variable& scalar) {
  stale_offsets_.insert(scalar.offset);
  return buffer_;
}

void ScalarBlock::set_status(const Status& status) {
  const auto bytes = std::as_bytes(std::span(&status, 1));
  const bool is_blank = std::ranges::all_of(bytes, [](std::byte each) { return each == std::byte{0}; });
  is_blank ? device_.zero(buffer_, bytes.size()) : device_.write(buffer_, bytes);
  std::ranges::copy(bytes, host_.begin());
}

void ScalarBlock::fetch() {
  device_.read(buffer_, host_);
  stale_offsets_.clear();
  stale_ = false;
}

std::span<const std::byte> ScalarBlock::bytes_of(const Variable& scalar) {
  if (stale_ || stale_offsets_.contains(scalar.offset)) fetch();
  return std::span(host_).subspan(scalar.offset, scalar.type.bytes());
}

Numbers ScalarBlock::get(const Variable& scalar) { return unpack(bytes_of(scalar).data(), scalar.type); }

Status ScalarBlock::status() {
  if (stale_) fetch();
  Status status{};
  std::memcpy(&status, host_.data(), sizeof status);
  return status;
}

void ScalarBlock::set(const Variable& scalar, std::span<const std::byte> value) {
  device_.fill(buffer_, value, 1, scalar.offset);
  std::ranges::copy(value, host_.begin() + scalar.offset);
}

}  // namespace sphlume
