#include "aquagpusph/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "aquagpusph/particle_files.hpp"

namespace sphlume::aquagpusph {
namespace {

constexpr std::array fixed_types{"t", "dt", "iter", "frame", "end_t", "end_iter", "end_frame"};

Layout layout_of(const Description& description, int dims, const Device& device) {
  const std::string bits =
      description.device() == nullptr ? "32" : description.device()->choice("addr_bits", {"32", "64", "0"});
  return {dims,
          bits == "64" || (bits == "0" && device.info().address_bits == 64) ? Number::u64 : Number::u32};
}

Variable& checked(Variable& variable, const Text& name, bool is_scalar, const std::optional<Type>& type) {
  if (variable.is_scalar() != is_scalar)
    throw CaseError(name.where,
                    fmt::format("'{}' must be {} here.", name.value, is_scalar ? "a scalar" : "an array"));
  if (type && variable.type != *type) {
    throw CaseError(name.where, fmt::format("'{}' must be of the type {} here, but it is {}.", name.value,
                                            name_of(*type), name_of(variable.type)));
  }
  return variable;
}

}  // namespace

Context::Context(Description described, int dims, Device& device, Ranks all)
    : ranks(std::move(all)),
      description(std::move(described)),
      layout(layout_of(description, dims, device)),
      server(device, dims, false) {
  if (description.device() != nullptr) compile_flags = description.device()->get("compile_flags", "").value;
  for (const SetDescription& set : description.sets) {
    const double stated = plain_number(set.set, "n");
    const double count = stated > 0 ? stated : static_cast<double>(count_particles(set.load));
    const std::uint32_t first = sets.empty() ? 0 : particles();
    if (count < 1 || first + count > INT32_MAX)
      throw CaseError(
          set.set.where,
          fmt::format("a set needs a particle, and a case may have 2^31. This set has {}.", count));
    sets.push_back({first, static_cast<std::uint32_t>(count)});
  }
  declare_built_ins();
  std::map<std::string, Bytes> values;
  for (const Element& element : description.variables) declare(element, values);
  allocate(values);
  Mistakes mistakes;
  for (const Element& element : description.definitions) mistakes.attempt([&] { define(element); });
  const Variable* h = server.variables.find("h");
  if (h == nullptr || !h->is_scalar() || h->type != Type{} || !(number("h") > 0))
    mistakes.add({h != nullptr ? h->where : description.top, "a case must declare 'h' as a positive float."});
  mistakes.attempt([&] { set_scalars(); });
  mistakes.raise();
}

void Context::declare_built_ins() {
  const auto scalar = [&](const char* name, const Type& type, double value) {
    server.variables.redeclare({.name = name, .type = type, .value = Numbers(type.components(), value)});
  };
  const auto array = [&](const char* name, const Type& type, std::uint32_t length) {
    server.variables.redeclare(
        {.name = name, .type = type, .extent = Variable::Extent::array, .length = length});
  };
  const Type count{Number::u32};
  const Type index{layout.index};
  scalar("mpi_rank", count, ranks.rank());
  scalar("mpi_size", count, ranks.size());
  scalar("dims", count, layout.dims);
  for (const char* name : {"t", "dt"}) scalar(name, {}, 0);
  for (const char* name : {"iter", "frame"}) scalar(name, count, 0);
  scalar("end_t", {}, 0x1p127);
  for (const char* name : {"end_iter", "end_frame"}) scalar(name, count, INT32_MAX);
  scalar("N", index, particles());
  scalar("n_sets", count, static_cast<double>(sets.size()));
  scalar("n_radix", index, std::max(std::bit_ceil(particles()), 4096U));
  scalar("n_cells", {layout.index, TensorRank::vector, 4}, 1);
  scalar("support", {}, 2);
  array("r", layout.vec(), particles());
  array("iset", count, particles());
  for (const char* name : {"id", "id_sorted", "id_unsorted", "icell"}) array(name, index, particles());
  array("ihoc", index, 1);
}

/// Each value sees the declarations before it. `values` keeps the bits that a double cannot.
void Context::declare(const Element& element, std::map<std::string, Bytes>& values) {
  const std::string& name = element.at("name").value;
  if (name.empty() || name.starts_with("__") ||
      (name.size() > 2 && name[name.size() - 2] == '_' &&
       std::string_view("xyzw").find(name.back()) != std::string::npos))
    throw CaseError(
        element.where,
        fmt::format("'{}' cannot name a variable, which may not start with __ or end in _x, _y, _z or _w.",
                    name));
  Text type = element.at("type");
  const bool is_array = type.value.find('*') != std::string::npos;
  type.value.erase(type.value.find_last_not_of(" *") + 1);
  type.value.erase(0, type.value.find_first_not_of(' '));
  Variable variable{.name = name, .type = layout.parse(type), .where = element.where};
  if (std::ranges::find(fixed_types, name) != fixed_types.end() &&
      (is_array || variable.type != server.variables[name].type))
    throw CaseError(element.where, fmt::format("'{}' must stay of the type {}.", name,
                                               name_of(server.variables[name].type)));
  if (is_array) {
    const double length = std::trunc(Expression(element.at("length"), {Number::f64}, server).number());
    if (!(length >= 1 && length <= INT32_MAX))
      throw CaseError(element.where, fmt::format("'{}' cannot be an array of {} elements.", name, length));
    variable.extent = Variable::Extent::array;
    variable.length = static_cast<std::uint32_t>(length);
  } else {
    if (variable.type.rank == TensorRank::matrix)
      throw CaseError(element.where, "only an array can be of the type matrix.");
    const Text value = element.get("value", "");
    values[name] = value.value.find_first_not_of(' ') == std::string::npos
                       ? Bytes(variable.type.bytes())
                       : Expression(value, variable.type, server).value();
    variable.value = unpack(values[name].data(), variable.type);
  }
  server.variables.redeclare(variable);
}

void Context::allocate(const std::map<std::string, Bytes>& values) {
  for (Variable& variable : server.variables) {
    if (variable.is_scalar()) {
      server.scalars.place(variable);
    } else {
      variable.storage = Variable::Storage::state;
      variable.buffer = server.device.allocate(variable.length * variable.type.bytes());
      server.device.zero(variable.buffer, variable.buffer.bytes());
    }
  }
  server.scalars.upload();
  for (const auto& [name, value] : values) {
    if (server.variables[name].is_scalar()) server.scalars.set(server.variables[name], value);
  }
}

void Context::define(const Element& element) {
  std::string value = element.get("value", "").value;
  const std::string evaluate = lower_case(element.get("evaluate", "").value);
  if (!value.empty() && (evaluate == "true" || evaluate == "yes")) {
    const double number = Expression(element.at("value"), {}, server).number();
    value = std::isfinite(number) ? fmt::format("{:#G}f", number)
            : std::isnan(number)  ? "NAN"
            : number > 0          ? "INFINITY"
                                  : "-INFINITY";
  }
  const std::string option = "-D" + element.at("name").value + (value.empty() ? "" : "=" + value);
  if (option.find_first_of(" \t\r\n") != std::string::npos)
    throw CaseError(
        element.where,
        R"(a definition goes to the compiler as one word. Remove its spaces, or give it evaluate="true".)");
  definitions += " " + option;
}

void Context::set_scalars() {
  for (size_t k = 0; k < sets.size(); ++k) {
    for (const Element& element : description.sets[k].scalars) {
      const Variable& values = array(element.at("name"));
      if (values.length != sets.size())
        throw CaseError(element.where,
                        fmt::format(R"('{}' needs an element for each set: length="n_sets".)", values.name));
      server.device.write(values.buffer, Expression(element.at("value"), values.type, server).value(),
                          k * values.type.bytes());
    }
  }
}

void Context::number_particles() {
  for (const char* name : {"id", "id_sorted", "id_unsorted", "iset"}) {
    const bool is_set = name == std::string_view("iset");
    const Variable& numbers =
        array({name, server.variables[name].where}, Type{is_set ? Number::u32 : layout.index});
    require_length(numbers, particles(), numbers.where);
    const size_t size = numbers.type.bytes();
    Bytes values(particles() * size);
    for (size_t set = 0; set < sets.size(); ++set) {
      for (size_t k = sets[set].first; k < sets[set].first + sets[set].count; ++k)
        numbers.type.store(&values[k * size], 0, static_cast<double>(is_set ? set : k));
    }
    server.device.write(numbers.buffer, values);
  }
}

Variable& Context::scalar(const Text& name, const std::optional<Type>& type) {
  return checked(server.variables.get(name, {}), name, true, type);
}

Variable& Context::array(const Text& name, const std::optional<Type>& type) {
  return checked(server.variables.get(name, {}), name, false, type);
}

void Context::require_length(const Variable& array, size_t length, const Location& where) {
  if (array.length < length)
    throw CaseError(
        where, fmt::format("'{}' has {} elements, and needs {} here.", array.name, array.length, length));
}

double Context::part_done() {
  return std::max({number("t") / number("end_t"), number("iter") / number("end_iter"),
                   number("frame") / number("end_frame")});
}

void Context::set(const std::string& name, double value) {
  const Variable& variable = server.variables[name];
  server.scalars.set(variable, pack({value}, variable.type));
}

double Context::plain_number(const Element& element, const std::string& attribute) {
  const std::string text = Expression::split(element.at(attribute).value).front();
  double number = 0;
  const size_t length = convert(text, {Number::f64}, 0, reinterpret_cast<std::byte*>(&number));
  const bool has_comma = element.at(attribute).value.find(',') != std::string::npos;
  if (length > 0 && length == text.size() && !has_comma && number >= 0) return number;
  throw CaseError(
      element.where,
      fmt::format("'{}' must be a plain number from 0 on, with a decimal point if any, and not '{}'.",
                  attribute, element.at(attribute).value));
}

}  // namespace sphlume::aquagpusph
