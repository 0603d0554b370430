#include "server/scalar_block.hpp"

#include <algorithm>
#include <cstring>

namespace sphlume {

std::vector<std::byte> pack(const Numbers& value, const Type& type) {
  std::vector<std::byte> bytes(type.bytes());
  for (int k = 0; k < type.components(); ++k) type.store(bytes.data(), k, value[k]);
  return bytes;
}

Numbers unpack(const std::byte* value, const Type& type) {
  Numbers numbers(type.components());
  for (int k = 0; k < type.components(); ++k) numbers[k] = type.load(value, k);
  return numbers;
}

void ScalarBlock::place(Variable& scalar) {
  constexpr size_t alignment = 16;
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

void ScalarBlock::clear_status() {
  device_.zero(buffer_, sizeof(Status));
  std::fill_n(host_.begin(), sizeof(Status), std::byte{0});
}

void ScalarBlock::fetch() {
  if (!stale_) return;
  device_.read(buffer_, host_);
  stale_ = false;
  ++fetches_;
}

Numbers ScalarBlock::get(const Variable& scalar) {
  fetch();
  return unpack(&host_[scalar.offset], scalar.type);
}

Status ScalarBlock::status() {
  fetch();
  Status status{};
  std::memcpy(&status, host_.data(), sizeof status);
  return status;
}

void ScalarBlock::set(const Variable& scalar, const Numbers& value) {
  const std::vector<std::byte> bytes = pack(value, scalar.type);
  device_.write(buffer_, bytes, scalar.offset);
  std::ranges::copy(bytes, host_.begin() + scalar.offset);
}

}  // namespace sphlume
