// `copy`, `set` and `reduction`.
#include <fmt/format.h>

#include "aquagpusph/tools.hpp"
#include "launch/user_code.hpp"
#include "primitives/reduction.hpp"

namespace sphlume::aquagpusph {
namespace {

/// A kernel that gives each element of an array the value of some OpenCL C.
Kernel filling_with(const Text& value, const Type& type, Context& context) {
  try {
    return context.server.device
        .build(fmt::format(
            "{}KERNEL fill(__global T* out, uint count) {{ FOR_ITEMS(i, 0, count) out[i] = ({}\n); }}",
            context.layout.declarations(type), value.value))
        .at("fill");
  } catch (const NoDoubleError&) {
    throw;
  } catch (const BuildError&) {
    throw CaseError(value.where, fmt::format("'{}' is not OpenCL C for a {}.", value.value, name_of(type)));
  }
}

Numbers value_of_code(const Text& value, const Type& type, Context& context) {
  Device& device = context.server.device;
  const Buffer out = device.allocate(type.bytes());
  device.launch_items(filling_with(value, type, context).with(out, 1U), 1);
  return unpack(device.download<std::byte>(out, type.bytes()).data(), type);
}

Access moving(const Variable& in, const Variable& out) {
  return {.reads = {{in.index, every_set}}, .writes = {{out.index, every_set}}};
}

}  // namespace

Made make_copy(const Element& element, Context& context) {
  const Variable& in = context.array(element.at("in"));
  const Variable& out = context.array(element.at("out"), in.type);
  return make_step(moving(in, out), [&device = context.server.device, &in, &out, where = element.where] {
    // A link-list may lengthen either.
    if (in.length < out.length) {
      throw RunError(fmt::format("the tool at {} cannot fill the {} elements of '{}' from the {} of '{}'.",
                                 to_string(where), out.length, out.name, in.length, in.name));
    }
    device.copy(in.buffer, out.buffer, out.length * out.type.bytes());
  });
}

Made make_set(const Element& element, Context& context) {
  const Variable& out = context.array(element.at("in"));
  Device& device = context.server.device;
  const Touched writes{{out.index, every_set}};
  std::string as_expression;
  try {
    const auto value = std::make_shared<Expression>(element.at("value"), out.type, context.server);
    return make_step({value->reads(), writes},
                     [&device, &out, value] { device.fill(out.buffer, value->value(), out.length); });
  } catch (const CaseError& error) {
    as_expression = error.what();
  }
  try {
    return make_step(
        {.writes = writes},
        [&device, &out, kernel = filling_with(element.at("value"), out.type, context)]() mutable {
          device.launch_items(kernel.with(out.buffer, out.length), out.length);
        });
  } catch (const CaseError&) {
    throw CaseError(
        {Text{as_expression + " Nor is it OpenCL C for a " + name_of(out.type) + ".", element.where}});
  }
}

Made make_reduction(const Element& element, Context& context) {
  const Variable& in = context.array(element.at("in"));
  const Variable& out = context.scalar(element.at("out"), in.type);
  if (!element.has_text())
    throw CaseError(element.where,
                    R"(a reduction needs a statement between its tags, such as "c = a + b;".)");
  const Numbers null = value_of_code(element.at("null"), in.type, context);
  CalcServer& server = context.server;
  // Equal statements share a program, unless one fails and has to be compiled with its line numbers.
  const auto build = [&](const std::string& statement) {
    return std::make_shared<Reduction>(
        server.device, Combination{in.type, statement, null, context.layout.declarations(in.type)});
  };
  std::shared_ptr<Reduction> reduction;
  try {
    reduction = build(element.text.value);
  } catch (const BuildError&) {
    reduction = compile_users(element.text, build);
  }
  return make_step(moving(in, out), [&server, &in, &out, reduction] {
    reduction->run({in.buffer, in.length}, server.scalars.for_writing(out), out.offset);
  });
}

}  // namespace sphlume::aquagpusph
