// `unsort`: out[by[k]] = in[k]. By `id`, a field goes into an array in id order.
#include <fmt/format.h>

#include "tools/registry.hpp"
#include "tools/transfer.hpp"

namespace sphlume {
namespace {

class UnsortTool : public Transfer {
 public:
  UnsortTool(const Declaration& declaration, CalcServer& server)
      : Transfer(declaration, server),
        by_(server.variables.get(declaration.element.get("by", "id"), declaration.scope)) {
    const Location& here = declaration.element.where;
    if (by_.is_scalar() || &by_ == &out_)
      throw CaseError(here, "'by' must be 'id', or an array of uint other than 'out'.");
    if (in_.is_field() || by_.is_field()) server.require_one_rank(here, "each has only a part of a field");
    if (!by_id()) require_type(by_, {Number::u32}, here);
    require_room(in_, by_, here, server);
  }

  [[nodiscard]] Access access() const override {
    Access access = Transfer::access();
    access.read_buffer(by_);
    return access;
  }

 private:
  [[nodiscard]] bool by_id() const { return by_.name == "id"; }

  void move(const Buffer& from, const Buffer& to, CalcServer& server) override {
    Permute& permute = server.particles.permute();
    if (by_id()) return permute.gather(from, server.particles.id_order(), in_.type.bytes(), to);
    const Permutation by{by_.buffer, std::min(server.length_of(in_), server.length_of(by_))};
    if (!permute.is_valid(by)) {
      throw RunError(fmt::format("{} cannot unsort by '{}', which does not hold each of 0 to {} once.",
                                 title(), by_.name, by.count - 1));
    }
    permute.scatter(from, by, in_.type.bytes(), to);
  }

  const Variable& by_;
};

}  // namespace

ToolType unsort_type() {
  std::vector<Attribute> attributes = Transfer::attributes();
  attributes.push_back({"by", "name",
                        "An array of `uint` with the permutation, such as a sort's `perm`, or `id` to put a "
                        "field into id order. Default: `id`"});
  return {.name = "unsort",
          .summary =
              "Undoes a sort: sets `out[by[k]] = in[k]`, for elements of any type. If `by` is not a "
              "permutation, the run fails and nothing is written.",
          .attributes = attributes,
          .make = construct<UnsortTool>};
}

}  // namespace sphlume
