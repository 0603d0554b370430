#include "launch/users_kernel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/files.hpp"
#include "launch/user_code.hpp"

namespace sphlume {
namespace {

Kernel entry_of(const Program& program, const Element& element) {
  std::vector<std::string> names;
  for (const auto& [name, kernel] : program) names.push_back(name);
  if (names.empty()) throw CaseError(element.where, "this code has no __kernel function.");
  const std::string entry = element.get("entry", names.size() == 1 ? names.front() : "").value;
  if (program.contains(entry)) return program.at(entry);
  throw CaseError(element.where, fmt::format("'entry' must name the kernel to run. Choose from: {}.",
                                             fmt::join(names, ", ")));
}

/// Drivers differ in whether they report a typedef's name or what it stands for.
bool fits(const std::string& declared, const Type& type, bool is_double) {
  const std::string real = is_double ? "double" : "float";
  if (declared == "real") return type.name() == real;
  if (type.rank == TensorRank::vector &&
      (declared == real + std::to_string(type.dims) || (type.dims == 3 && declared == real + "4")))
    return true;
  return declared == type.name() ||
         (type.name().starts_with('u') && declared == "unsigned " + type.name().substr(1));
}

std::string search_source(const SearchSpec& search) {
  Numbers lengths;
  for (int axis = 0; axis < search.dims; ++axis)
    lengths.push_back(search.frame.period[axis] * search.frame.quantum);
  return fmt::format("#define PERIOD_LENGTHS (real){}\n{}{}", fmt::join(lengths, ", (real)"),
                     grid_source(search), read_resource("kernels/users_neighbours.cl"));
}

/// Those of NEIGHBOURS in `users_neighbours.cl`.
bool is_of_search(const Parameter& parameter) { return parameter.name.starts_with("sphlume_"); }

}  // namespace

UsersKernel::UsersKernel(const Text& source, const Declaration& declaration, CalcServer& server)
    : searches_(declaration.element.has("neighbours")) {
  const Program program = compile_users(source, [&](const std::string& code) {
    return server.device.build_inspectable(
        (searches_ ? search_source(server.particles.search) : "") + code,
        case_defines(server.variables.dims(), server.variables.is_double()));
  });
  kernel_ = entry_of(program, declaration.element);
  for (const Parameter& parameter : kernel_.parameters()) {
    if (!searches_ || !is_of_search(parameter)) bind(parameter, declaration, source, server);
  }
  if (searches_) note_neighbours(declaration, server);
  for (const auto& [index, sets] : access_.writes) {
    if (!takes_fields() || server.variables[index].is_field()) continue;
    server.require_one_rank(declaration.element.where,
                            fmt::format("each would fill the array '{}' from its own particles alone",
                                        server.variables[index].name));
  }
}

bool UsersKernel::takes_fields() const {
  return std::ranges::any_of(arguments_, [](const Argument& each) { return each.variable->is_field(); });
}

void UsersKernel::note_neighbours(const Declaration& declaration, CalcServer& server) {
  const Element& element = declaration.element;
  if (kernel_.parameters().empty() || !is_of_search(kernel_.parameters().back()))
    throw CaseError(element.where, "a kernel with 'neighbours' takes NEIGHBOURS as its last parameter.");
  std::vector<int> fields;
  for (const Text& name : split_list(element.at("neighbours"))) {
    const Variable& field = server.variables.get(name, declaration.scope);
    if (!field.is_field() || !access_.reads.contains(field.index) || access_.writes.contains(field.index)) {
      throw CaseError(name.where,
                      fmt::format("'{}' is read from neighbours, so it must be a field that the kernel "
                                  "takes as const. Write the result into another.",
                                  name.value));
    }
    fields.push_back(field.index);
  }
  of_ghosts_ = on_all_families(fields);
  // It searches the cells, so no set needs a list.
  access_.pairs.emplace_back(SetMask(), every_set);
}

void UsersKernel::bind(const Parameter& parameter, const Declaration& declaration, const Text& source,
                       CalcServer& server) {
  const Location here = declaration.element.where;
  // OpenCL's names have no dots, so `model_c0` stands for `model.c0`.
  std::string wanted = parameter.name;
  if (const size_t mark = wanted.find('_');
      mark != std::string::npos && server.variables.find(wanted, declaration.scope) == nullptr) {
    const std::string dotted = wanted.substr(0, mark) + "." + wanted.substr(mark + 1);
    if (server.variables.find(dotted, declaration.scope) != nullptr) wanted = dotted;
  }
  const Variable& variable = server.variables.get({wanted, here}, declaration.scope);
  Type type = variable.type;
  // The engine's own counters have no declared type, and go into any integer.
  for (const Number number : {Number::i32, Number::u32, Number::i64, Number::u64}) {
    if (variable.storage == Variable::Storage::clock && type.is_integer() &&
        fits(parameter.type, {number}, false))
      type = {number};
  }
  const bool writes = parameter.is_pointer && !parameter.is_const && !variable.read_only;
  if (parameter.is_local || parameter.is_pointer == variable.is_scalar() ||
      !fits(parameter.type, type, server.variables.is_double())) {
    throw CaseError(
        here, fmt::format("the parameter '{}' in {} is '{}{}', but the variable needs '{}'.", parameter.name,
                          source.where.file, parameter.type, parameter.is_pointer ? "*" : "",
                          variable.is_scalar() ? type.name() : "__global " + type.name() + "*"));
  }
  writes ? access_.write_buffer(variable) : access_.read_buffer(variable);
  arguments_.push_back({&variable, type, PlainView(variable)});
}

void UsersKernel::prepare(CalcServer& server) {
  for (Argument& argument : arguments_) argument.view.prepare(server);
}

void UsersKernel::launch(std::optional<size_t> threads, CalcServer& server) {
  if (Halo* halo = server.particles.halo()) {
    halo->start(of_ghosts_);
    halo->finish();
  }
  kernel_.with();
  for (Argument& argument : arguments_) {
    if (argument.variable->is_scalar()) {
      // Kernels test their index against it.
      const bool is_length = argument.variable->name == "N" && takes_fields();
      const std::vector<std::byte> value =
          pack(is_length ? Numbers{1.0 * server.particles.count()} : server.value_of(*argument.variable),
               argument.type);
      kernel_.add_bytes(value.data(), value.size());
    } else {
      kernel_.add(argument.view.open(server));
    }
  }
  if (searches_) server.particles.neighbours().bind_cells(kernel_);
  server.device.launch_exactly(
      kernel_, threads.value_or(takes_fields() ? server.particles.count() : server.particles.total()));
  for (Argument& argument : arguments_) {
    if (access_.writes.contains(argument.variable->index)) argument.view.commit(server);
  }
}

}  // namespace sphlume
