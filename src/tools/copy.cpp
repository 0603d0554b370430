// `copy`: a field or an array to another. Between a field and an array, the array is in id order.
#include "tools/registry.hpp"
#include "tools/transfer.hpp"

namespace sphlume {
namespace {

class CopyTool : public Transfer {
 public:
  using Transfer::Transfer;

 private:
  void move(const Buffer& from, const Buffer& to, CalcServer& server) override {
    const size_t bytes = in_.type.bytes();
    ParticleStore& particles = server.particles;
    if (in_.extent == out_.extent) {
      server.device.copy(from, to, server.length_of(in_) * bytes);
    } else if (in_.is_field()) {
      particles.permute().gather(from, particles.id_order(), bytes, to);
    } else {
      particles.permute().scatter(from, particles.id_order(), bytes, to);
    }
  }
};

}  // namespace

ToolType copy_type() {
  return {.name = "copy",
          .summary = "Copies a field or an array. Between a field and an array, the array is in id order.",
          .attributes = Transfer::attributes(),
          .make = construct<CopyTool>};
}

}  // namespace sphlume
