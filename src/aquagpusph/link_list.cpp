// `link-list`: the grid of cells that the dialect's kernels walk.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "aquagpusph/index_sort.hpp"
#include "aquagpusph/tools.hpp"
#include "primitives/reduction.hpp"

namespace sphlume::aquagpusph {
namespace {

// Kernels work out cells for themselves, so these have to be theirs to the last bit. A particle outside a
// fixed grid goes into the nearest cell that has all its neighbours.
constexpr const char* cell_kernels = R"(
#pragma OPENCL FP_CONTRACT OFF
static inline usize along(float x, float low, float per_length, usize cells) {
  return clamp(convert_long_sat((x - low) * per_length) + 2, 1L, (long)cells - 2);
}

KERNEL find_cells(__global const vec* r, uint count, vec low, float per_length, usize4 cells, __global usize* icell) {
  FOR_ITEMS (i, 0, count) {
    usize cell = along(r[i].x, low.x, per_length, cells.x) + cells.x * along(r[i].y, low.y, per_length, cells.y);
#ifdef HAVE_3D
    cell += cells.x * cells.y * along(r[i].z, low.z, per_length, cells.z);
#endif
    icell[i] = cell;
  }
}

KERNEL find_heads(__global const usize* icell, uint count, __global usize* ihoc) {
  FOR_ITEMS (slot, 0, count) {
    if (slot == 0 || icell[slot] != icell[slot - 1]) ihoc[icell[slot]] = slot;
  }
})";

/// One that is no number wins, so that it is noticed.
Reduction extreme(const char* sign, double null, Context& context) {
  const Type type = context.layout.vec();
  return {context.server.device,
          {type, fmt::format("c = b {} a || isnan(b) ? b : a;", sign), Numbers(type.components(), null),
           context.layout.declarations(type)}};
}

class LinkList : public Tool {
 public:
  LinkList(const Element& element, Context& context)
      : context_(context),
        index_{context.layout.index},
        positions_(context.array(element.at("in"), context.layout.vec())),
        low_(context.scalar(element.at("min"), context.layout.vec())),
        high_(context.scalar(element.at("max"), context.layout.vec())),
        counts_(context.scalar(element.at("n_cells"), Type{index_.number, TensorRank::vector, 4})),
        cells_(context.array(element.at("icell"), index_)),
        heads_(context.array(element.at("ihoc"), index_)),
        recomputes_(is_true(element, "recompute_grid")),
        length_(static_cast<float>(context.number("support")) * static_cast<float>(context.number("h"))),
        least_(extreme("<", HUGE_VAL, context)),
        most_(extreme(">", -HUGE_VAL, context)),
        sort_(element, cells_, context.particles(), context),
        program_(context.server.device.build(context.layout.declarations(index_) + cell_kernels)) {
    Context::require_length(positions_, context.particles(), element.where);
    const std::string sorter = lower_case(element.at("sorter").value);
    if (sorter != "radix-sort" && sorter != "bitonic")
      throw CaseError(element.where, "'sorter' is radix-sort or bitonic.");
    if (!(length_ > 0)) throw CaseError(element.where, "'support' must be positive.");
  }

  [[nodiscard]] Access access() const override {
    Access access = sort_.access();
    access.read_buffer(positions_);
    for (const Variable* each : {&low_, &high_, &counts_, static_cast<const Variable*>(&heads_)})
      access.write_buffer(*each);
    return access;
  }

  void run(CalcServer& server) override {
    Device& device = server.device;
    const std::uint32_t count = context_.particles();
    const Numbers counts = lay_out_grid(server);
    const auto all = static_cast<std::uint32_t>(counts.back());
    const Bytes packed = pack(counts, counts_.type);
    server.scalars.set(counts_, packed);
    if (all > heads_.length) {
      heads_.length = all;
      if (heads_.buffer.bytes() < all * index_.bytes())
        device.reserve(heads_.buffer, (size_t{all} + all / 8) * index_.bytes());
    }
    Kernel& find_cells = program_.at("find_cells").with(positions_.buffer, count);
    find_cells.add_bytes(server.scalars.bytes_of(low_).data(), low_.type.bytes());
    find_cells.add(1 / length_);
    find_cells.add_bytes(packed.data(), packed.size());
    find_cells.add(cells_.buffer);
    device.launch_items(find_cells, count);
    sort_.run(std::bit_width(all));
    device.fill(heads_.buffer, pack({static_cast<double>(count)}, index_), all);
    device.launch_items(program_.at("find_heads").with(cells_.buffer, count, heads_.buffer), count);
  }

 private:
  /// The cells along each axis, and in all.
  Numbers lay_out_grid(CalcServer& server) {
    if (recomputes_) {
      least_.run({positions_.buffer, positions_.length}, server.scalars.for_writing(low_), low_.offset);
      most_.run({positions_.buffer, positions_.length}, server.scalars.for_writing(high_), high_.offset);
    }
    const Numbers low = server.value_of(low_);
    const Numbers high = server.value_of(high_);
    Numbers counts(4, 1);
    bool is_ordered = true;
    for (int axis = 0; axis < context_.layout.dims; ++axis) {
      counts[axis] =
          std::trunc((static_cast<float>(high[axis]) - static_cast<float>(low[axis])) / length_) + 6;
      counts.back() *= counts[axis];
      is_ordered = is_ordered && high[axis] >= low[axis];
    }
    if (is_ordered && counts.back() <= INT32_MAX) return counts;
    throw RunError(fmt::format("{} cannot lay a grid from ({:.6g}) to ({:.6g}).{}", title(),
                               fmt::join(low, ", "), fmt::join(high, ", "),
                               recomputes_ ? blame(server) : ""));
  }

  std::string blame(CalcServer& server) const {
    const Type& type = positions_.type;
    const Bytes values =
        server.device.download<std::byte>(positions_.buffer, context_.particles() * type.bytes());
    std::pair<double, size_t> farthest;
    for (size_t slot = 0; slot < context_.particles(); ++slot) {
      for (const double x : unpack(&values[slot * type.bytes()], type))
        farthest = std::max(farthest, {std::isnan(x) ? HUGE_VAL : std::abs(x), slot});
    }
    const size_t slot = farthest.second;
    const Bytes id = server.device.download<std::byte>(server.variables["id"].buffer, index_.bytes(),
                                                       slot * index_.bytes());
    return fmt::format(
        " The flow has blown up: particle {} is at ({}). Try a lower Courant number, or the preset "
        "basic/domain.xml.",
        index_.print(id.data(), 0), print(&values[slot * type.bytes()], type, 6, ", "));
  }

  Context& context_;
  Type index_;
  const Variable &positions_, &low_, &high_, &counts_, &cells_;
  Variable& heads_;
  bool recomputes_;
  float length_;
  Reduction least_, most_;
  IndexSort sort_;
  Program program_;
};

}  // namespace

Made make_link_list(const Element& element, Context& context) {
  return std::make_shared<LinkList>(element, context);
}

}  // namespace sphlume::aquagpusph
