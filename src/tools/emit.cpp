// `emit`: particles bear new ones, where they stand.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/files.hpp"
#include "particles/diagnostics.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

struct Parent {
  std::uint64_t id;
  std::uint32_t slot;
  float wish;
};

/// The set of a new particle, and its parent's id.
using Key = std::array<std::uint64_t, 2>;

class Emit : public Tool {
 public:
  Emit(const Declaration& declaration, CalcServer& server)
      : wishes_(server.variables.get(declaration.element.at("where"), declaration.scope)) {
    const Element& element = declaration.element;
    Variables& variables = server.variables;
    if (!wishes_.is_field() || wishes_.type != variables["p"].type)
      throw CaseError(
          element.where,
          fmt::format("'where' must name a <Field> of the type float, and '{}' is none.", wishes_.name));
    births_ = {server.particles.sets.parse(element.at("on")),
               server.particles.sets.parse(element.at("into")),
               {variables["r"].index}};
    for (const Text& listed : split_list(element.get("copies", ""))) {
      const Variable& field = variables.get(listed, declaration.scope);
      if (!field.is_field() || !field.is_writable())
        throw CaseError(listed.where,
                        fmt::format("'{}' is no field that a new particle can take over.", listed.value));
      births_.inherited.push_back(field.index);
    }
    for (const Variable& field : variables.fields()) {
      if (field.is_users && &field != &wishes_) births_.inherited.push_back(field.index);
    }
  }

  [[nodiscard]] Access access() const override {
    Access access{.sorts = true, .births = births_};
    access.read_buffer(wishes_);
    return access;
  }

  void prepare(CalcServer& server) override {
    program_ = server.device.build(read_resource("kernels/emit.cl"),
                                   case_defines(server.variables.dims(), server.variables.is_double()));
    parent_sets_ = server.device.upload(births_.from.bitmap());
    found_ = server.device.allocate(sizeof(std::uint32_t));
  }

  void run(CalcServer& server) override {
    std::vector<Parent> parents = find_parents(server);
    // Ids then depend neither on the order in which the particles lie, nor on their ranks.
    const auto key = [&](const Parent& parent) { return Key{set_for(parent, server), parent.id}; };
    std::ranges::sort(parents, {}, key);
    std::vector<Key> own(parents.size());
    std::ranges::transform(parents, own.begin(), key);
    std::vector<Key> all = server.device.ranks.join(own);
    if (all.empty()) return;
    std::ranges::sort(all);
    std::uint32_t first = UINT32_MAX;
    for (auto begin = all.begin(); begin != all.end();) {
      const std::uint64_t set = begin->front();
      const auto end = std::lower_bound(begin, all.end(), Key{set + 1, 0});
      std::vector<std::uint64_t> numbers;
      for (const Key& each : own) {
        if (each.front() == set) numbers.push_back(std::lower_bound(begin, end, each) - begin);
      }
      first = std::min(first, server.particles.add(set, numbers, end - begin));
      begin = end;
    }

    server.device.write(parents_, std::as_bytes(std::span(parents)));
    const auto count = static_cast<std::uint32_t>(parents.size());
    for (const int index : births_.inherited) {
      const Variable& field = server.variables[index];
      if (field.storage != Variable::Storage::state) continue;
      const auto words = static_cast<std::uint32_t>(field.type.bytes() / sizeof(std::uint32_t));
      server.device.launch_items(program_.at("inherit").with(field.buffer, words, parents_, count, first),
                                 count);
    }
  }

 private:
  std::vector<Parent> find_parents(CalcServer& server) {
    Device& device = server.device;
    const std::uint32_t count = server.particles.count();
    while (true) {
      const auto room = static_cast<std::uint32_t>(parents_.bytes() / sizeof(Parent));
      device.zero(found_, found_.bytes());
      device.launch_items(
          program_.at("find_parents")
              .with(wishes_.buffer, server.variables["id"].buffer, server.variables["particle.set"].buffer,
                    parent_sets_, count, room, parents_, found_),
          count);
      const size_t found = device.download<std::uint32_t>(found_, 1).front();
      if (found <= room) return device.download<Parent>(parents_, found);
      device.reserve(parents_, 2 * found * sizeof(Parent));
    }
  }

  [[nodiscard]] size_t set_for(const Parent& parent, const CalcServer& server) const {
    if (const auto only = births_.into.single()) return *only;
    const float set = parent.wish - 1;
    if (set >= 0 && set < max_sets && set == std::floor(set) &&
        births_.into.contains(static_cast<size_t>(set)))
      return static_cast<size_t>(set);
    throw RunError(fmt::format(
        "{} finds {} = {} in {}. It must be 0, or 1 more than the number of one of these sets: {}.", title(),
        wishes_.name, parent.wish, describe_particle(server.particles, parent.slot),
        server.particles.sets.describe(births_.into)));
  }

  const Variable& wishes_;
  Births births_;
  Program program_;
  Buffer parent_sets_, parents_, found_;
};

}  // namespace

ToolType emit_type() {
  return {.name = "emit",
          .summary =
              "Particles bear one new particle each, where they stand. It gets a new id, and takes the "
              "case's own fields from its parent. "
              "Any other field starts as it did in its set, or from 0 if it was not uniform there. Tools see "
              "it from the next sweep on, or once the block or the step has ended. Storage grows by itself.",
          .attributes = {{"on", "The sets of the parents", true},
                         {"into", "The set of the new particles, or a list of sets", true},
                         {"where",
                          "A field, which is not 0 in a parent. With a list of sets, it is 1 more than the "
                          "`particle.set` that is wanted",
                          true},
                         {"copies", "A list of more fields to take from the parent, such as `m, u`"}},
          .make = construct<Emit>};
}

}  // namespace sphlume
