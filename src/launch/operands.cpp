#include "launch/operands.hpp"

#include <fmt/format.h>

#include "core/files.hpp"
#include "launch/launch.hpp"

namespace sphlume {

Variable& input_operand(const Declaration& tool, const std::string& attribute, CalcServer& server) {
  const Text& name = tool.element.at(attribute);
  Variable& variable = server.variables.get(name, tool.scope);
  if (variable.is_scalar()) {
    throw CaseError(name.where, fmt::format("'{}' must be a field or an array, but '{}' is a single value.",
                                            attribute, name.value));
  }
  return variable;
}

Variable& output_operand(const Declaration& tool, const std::string& attribute, const Type& type,
                         CalcServer& server) {
  Variable& variable = input_operand(tool, attribute, server);
  require_writable(variable, tool.element.where);
  require_type(variable, type, tool.element.where);
  return variable;
}

void require_writable(const Variable& variable, const Location& where) {
  if (!variable.is_writable()) {
    throw CaseError(where, fmt::format("this tool cannot change '{}'.", variable.name));
  }
}

void require_type(const Variable& variable, const Type& type, const Location& where) {
  if (variable.type == type) return;
  throw CaseError(where, fmt::format("'{}' must be of the type {} here, but it is {}.", variable.name,
                                     type.name(), variable.type.name()));
}

void require_room(const Variable& in, const Variable& out, const Location& where, const CalcServer& server) {
  if (server.length_of(in) == server.length_of(out)) return;
  throw CaseError(where, fmt::format("'{}' has {} elements and '{}' has {}. Give them the same length.",
                                     in.name, server.length_of(in), out.name, server.length_of(out)));
}

void PlainView::prepare(CalcServer& server) {
  if (!variable_->is_position()) return;
  program_ = build_on_formulas(read_resource("kernels/positions.cl"), server);
}

void PlainView::convert(const std::string& kernel, CalcServer& server) {
  const PositionFrame& frame = server.particles.search.frame;
  const std::vector<std::byte> origin = pack({frame.origin.begin(), frame.origin.end()}, variable_->type);
  const ParticleStore& particles = server.particles;
  const bool with_ghosts = kernel == "decode" && server.particles.halo() != nullptr;
  // Particles that are waiting to be born may have taken the ghosts' slots, which does no harm.
  const std::uint32_t count = with_ghosts ? particles.neighbours().ghost_starts().end() : particles.count();
  Kernel& converter = program_.at(kernel).with(variable_->buffer, metres_, count);
  converter.add_bytes(origin.data(), origin.size());
  frame.is_double ? converter.add(frame.unit()) : converter.add(static_cast<float>(frame.unit()));
  converter.add(server.scalars.for_reporting());
  for (const auto& quanta : {frame.period_start, frame.period})
    converter.add(std::array{quanta[0], quanta[1], quanta[2], 0});
  server.device.launch_items(converter, count);
}

Buffer PlainView::open(CalcServer& server) {
  if (!variable_->is_position()) return variable_->buffer;
  server.device.reserve(metres_, variable_->buffer.bytes());
  convert("decode", server);
  return metres_;
}

void PlainView::commit(CalcServer& server) {
  if (variable_->is_position()) convert("encode", server);
}

}  // namespace sphlume
