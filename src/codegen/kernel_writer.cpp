#include "codegen/kernel_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "formula/evaluate.hpp"

namespace sphlume {
std::string record_parameters(int records, const char* qualifier) {
  std::string parameters;
  for (int k = 0; k < records; ++k)
    parameters += fmt::format(", __global {} uint4* restrict records{}", qualifier, k);
  return parameters;
}

void bind_formula_kernel(Kernel& kernel, const GivenParameters& given, CalcServer& server,
                         const FamilyStarts& starts, const Buffer& partials, std::uint32_t place,
                         const std::vector<int>& fields) {
  const Clock& clock = server.clock;
  const std::array everywhere{server.particles.total(), server.particles.total(Family::fluids)};
  kernel.with(server.scalars.for_reporting(), clock.steps, everywhere, starts, partials, place);
  for (const double time : {clock.t, clock.end - clock.t})
    server.variables.is_double() ? kernel.add(time) : kernel.add(static_cast<float>(time));
  given.bytes.empty() ? kernel.add(given.buffer) : kernel.add_bytes(given.bytes.data(), given.bytes.size());
  for (const int index : fields) kernel.add_addressable(server.variables[index].buffer);
}

KernelWriter::KernelWriter(const Trace& traced, Variables& variables, const std::vector<int>& fields,
                           const std::string& more_parameters, const std::string& group_size)
    : trace(traced), group(group_size), totals(traced.totals), variables_(variables), fields_(fields) {
  code = fmt::format("KERNEL_OF({}) NAME(COMMON_PARAMETERS, GIVEN_PARAMETER", group_size);
  std::string opening;
  for (const int index : fields) {
    const Variable& field = variables[index];
    const std::string type = field.is_position() ? "position"
                             : field.is_packed() ? Type{field.type.number}.name()
                                                 : field.type.name();
    code += fmt::format(", ADDRESSABLE({}, {})", type, buffer_of(field));
    opening += fmt::format(" OPEN_BUFFER({}, {});", type, buffer_of(field));
  }
  line("{}) {{{}", more_parameters, opening);
}

/// A GPU reads a kernel's own arguments as quickly as it does literals.
bool KernelWriter::takes_by_value(const Device& device) const {
  constexpr size_t other_arguments = 512;
  return device.loops() == Loops::gpu &&
         parameters.bytes().size() + fields_.size() * sizeof(void*) + other_arguments <=
             device.info().argument_bytes;
}

std::string KernelWriter::declare_parameters(const Device& device) const {
  return parameters.declaration("GIVEN") + (table_ ? of_rows_.declaration("ROW") : "") +
         (takes_by_value(device) ? "#define GIVEN_PARAMETER const GIVEN given\n"
                                 : "#define GIVEN_PARAMETER __global const GIVEN* restrict "
                                   "given_at\n#define given (*given_at)\n");
}

GivenParameters KernelWriter::upload_parameters(Device& device) const {
  const Buffer rows = table_ ? device.upload(of_rows_.bytes()) : Buffer();
  if (takes_by_value(device)) return {.bytes = parameters.bytes(), .rows = rows};
  return {.buffer = device.upload(parameters.bytes()), .rows = rows};
}

/// Fields are numbered within the kernel, so that others which a case declares do not change its text.
std::string KernelWriter::buffer_of(const Variable& field) const {
  return fmt::format("f{}", std::ranges::find(fields_, field.index) - fields_.begin());
}

std::string KernelWriter::is_member(const Section& section, const std::string& slot) {
  if (!section.is_partial()) return "1";
  std::vector<std::string> tests;
  for (const auto& [begin, end] : section.member_ranges) {
    const std::string first = parameter(static_cast<double>(begin), Number::u32);
    tests.push_back(fmt::format("{}[{}] - {} < {}", buffer_of(variables_["particle.set"]), slot, first,
                                parameter(static_cast<double>(end - begin), Number::u32)));
  }
  return fmt::format("({})", fmt::join(tests, " || "));
}

void KernelWriter::set_table(size_t table) {
  table_ = table;
  row_count_ = variables_.tables[table].rows.size();
  of_rows_ = ParameterBlock(row_count_);
}

std::string KernelWriter::offset_of(const Variable& scalar) {
  std::string& offset = offsets_[scalar.index];
  if (!offset.empty()) return offset;
  if (!scalar.table) return offset = parameter(scalar.offset, Number::u32);
  Numbers offsets;
  for (size_t row = 0; row < row_count_; ++row)
    offsets.push_back(variables_.cell(scalar, table_.value_or(0), row).offset);
  return offset = "rows[row]." + of_rows_.add(offsets, Number::u32);
}

/// It is worked out in double precision, as any other constant is.
std::string KernelWriter::row_constant(NodeId id) {
  const Graph& graph = trace.graph;
  std::vector<NodeId> inputs = graph.needed_by({id});
  std::erase_if(inputs, [&](NodeId each) { return graph[each].op != Op::input; });
  Evaluator evaluator(graph, {id});
  Numbers values;
  for (size_t row = 0; row < row_count_; ++row) {
    for (const NodeId each : inputs) {
      const Input& input = graph[each].input;
      evaluator[each] =
          variables_.cell(variables_[input.index], table_.value_or(0), row).value[input.component];
    }
    evaluator.run();
    values.push_back(evaluator[id]);
  }
  return "rows[row]." + of_rows_.add(values, host_type(graph[id].kind, graph.frame()));
}

std::string KernelWriter::place_of(const Variable& variable, int component, const char* slot) {
  const Type& type = variable.type;
  if (variable.is_scalar()) {
    return fmt::format("((__global {}*)(scalars + {}))[{}]", Type{type.number}.name(), offset_of(variable),
                       type.place(component));
  }
  const std::string index = variable.home && variable.home->first > 0
                                ? fmt::format("{} - starts.s{}", slot, variable.home->first)
                                : slot;
  if (variable.is_packed())
    return fmt::format("{}[(size_t)({}) * 3 + {}]", buffer_of(variable), index, component);
  std::string place = fmt::format("{}[{}]", buffer_of(variable), index);
  if (type.rank == TensorRank::matrix) place += fmt::format(".row[{}]", component / type.dims);
  if (type.rank != TensorRank::scalar) place += fmt::format(".s{}", component % type.dims);
  return place;
}

std::string KernelWriter::load(NodeId id, const std::string& sum) {
  const Node& input = trace.graph[id];
  if (input.sources == kRow) return row_constant(id);
  const auto [source, index, component] = input.input;
  if (source == kSum) {
    const std::string name = fmt::format(fmt::runtime(sum), index);
    return input.kind == Kind::integer ? fmt::format("convert_long_sat({})", name) : name;
  }
  const char* slot = source == kOther ? "j" : "i";
  const Variable& variable = variables_[index];
  static const std::map<std::string, std::string> clock{{"t", "t"},
                                                        {"iter", "iter"},
                                                        {"step.time_left", "time_left"},
                                                        {"N", "everywhere.x"},
                                                        {"step.fluid_particles", "everywhere.y"}};
  return variable.storage == Variable::Storage::clock ? clock.at(variable.name)
                                                      : place_of(variable, component, slot);
}

Emitter KernelWriter::emitter(const std::string& sum) {
  return {trace.graph, *this, [this, sum](NodeId id) { return load(id, sum); }};
}

std::string KernelWriter::take_as_macro(const std::string& name) {
  std::ranges::replace(code, '\n', ' ');
  return fmt::format("#define {} {}\n", name, std::exchange(code, ""));
}

void KernelWriter::pack(Emitter particle, const RecordLayout& layout, const std::string& record) {
  std::vector<std::string> words;
  for (const auto& [id, first] : layout.entries) {
    const std::string value = particle.value(id);
    if (words_of(trace.graph, id) == 2) {
      words.insert(words.end(), {fmt::format("as_uint2({}).x", value), fmt::format("as_uint2({}).y", value)});
    } else {
      words.push_back(fmt::format("as_uint({})", value));
    }
  }
  words.resize(static_cast<size_t>(layout.records()) * record_words, "0u");
  for (size_t k = 0; k < words.size(); k += record_words) {
    line("{} = (uint4)({});", fmt::format(fmt::runtime(record), k / record_words),
         fmt::join(std::span(words).subspan(k, record_words), ", "));
  }
}

void KernelWriter::declare_record_origins(const std::vector<FamilySpan>& spans) {
  for (size_t k = 0; k < spans.size(); ++k)
    line("const uint origin{} = {};", k,
         spans[k].first == 0 ? "0" : fmt::format("starts.s{}", spans[k].first));
}

/// A GPU loads each record whole. A CPU loads word by word, each straight into all lanes of a vector.
void KernelWriter::unpack(Emitter& emitter, const RecordLayout& layout, const std::string& record,
                          Loops loops) {
  const auto place = [&](int k) { return fmt::format(fmt::runtime(record), k); };
  for (int k = 0; loops == Loops::gpu && k < layout.records(); ++k)
    line("const uint4 record{} = {};", k, place(k));
  const auto word = [&](int index, const std::string& type) {
    return loops == Loops::gpu
               ? fmt::format("as_{}(record{}.s{})", type, index / record_words, index % record_words)
               : fmt::format("((__global const {}*)&{})[{}]", type, place(index / record_words),
                             index % record_words);
  };
  for (const auto& [id, first] : layout.entries) {
    const bool is_real = trace.graph[id].kind == Kind::real;
    emitter.give(id, words_of(trace.graph, id) == 1
                         ? word(first, is_real ? "float" : "int")
                         : fmt::format("as_{}(upsample({}, {}))", is_real ? "double" : "long",
                                       word(first + 1, "int"), word(first, "uint")));
  }
}

void KernelWriter::start_sums(const Section& section, int lanes) {
  for (size_t k = 0; k < section.sums.size(); ++k)
    line("{} s{} = {};", opencl_type(Kind::real, lanes), k, start_of(section.sums[k]));
}

/// A term that does not count may be no number, so it is passed over and not multiplied by zero.
void KernelWriter::add_pair_terms(Emitter& emitter, const Section& section, int other_family,
                                  const std::string& is_listed, const std::string& is_other) {
  for (const Term& term : section.pair_terms[other_family]) {
    emitter.accumulate(
        section.sums[term.sum], fmt::format("s{}", term.sum), term.value,
        fmt::format("({} && {})", emitter.value(term.condition), term.skips_self ? is_other : is_listed));
  }
}

void KernelWriter::scale_sums(Emitter& emitter, const Section& section) {
  for (const auto& [sum, scale] : section.scales) line("s{} *= {};", sum, emitter.value(scale));
}

void KernelWriter::finish_particle(Emitter& emitter, const Section& section) {
  // Terms under one condition share a branch, so a particle far from a probe costs only the test.
  const auto& terms = section.total_terms;
  for (size_t k = 0; k < terms.size();) {
    const NodeId condition = terms[k].condition;
    const std::string applies = emitter.value(condition);
    line("if ({}) {{", applies);
    Emitter branch = emitter.nested();
    for (; k < terms.size() && terms[k].condition == condition; ++k) {
      const std::string value = branch.value(terms[k].value);
      line("t{0} = {1}(t{0}, (total){2});", terms[k].sum, total_combiner(totals[terms[k].sum]), value);
    }
    line("}}");
  }
  store(emitter, section.stores);
}

void KernelWriter::store(Emitter& emitter, const std::vector<Store>& stores) {
  // Everything is computed before anything is stored, since inputs are the values before the launch.
  for (const Store& each : stores) {
    if (!trace.graph.known(each.value)) emitter.value(each.value);
  }
  std::vector<std::string> speeds;
  std::map<int, std::vector<std::string>> watched;
  for (const Store& each : stores) {
    const Variable& variable = variables_[each.variable];
    const std::string value = emitter.value(each.value);
    line("{} = {};", place_of(variable, each.component, "i"),
         variable.type.is_integer() ? fmt::format("convert_{}_sat({})", variable.type.name(), value) : value);
    if (variable.name == "u") speeds.push_back(fmt::format("fabs({})", value));
    if (variable.watch != Variable::Watch::none && variable.storage == Variable::Storage::state)
      watched[variable.index].push_back(fmt::format("fabs({})", value));
  }
  if (!speeds.empty())
    line("if (!({} < MAX_SPEED)) report_non_finite(i, 0, scalars);", fmt::join(speeds, " + "));
  for (const auto& [index, sizes] : watched) {
    line("if (!({} {} INFINITY)) report_non_finite(i, {}, scalars);", fmt::join(sizes, " + "),
         variables_[index].watch == Variable::Watch::finite ? "<" : "<=", parameter(index, Number::u32));
  }
}

const char* KernelWriter::start_of(Op op) {
  return op == Op::add ? "0.0f" : op == Op::minimum ? "INFINITY" : "-INFINITY";
}

const char* KernelWriter::total_combiner(Op op) {
  return op == Op::add ? "PLUS" : op == Op::minimum ? "TOTAL_LESSER" : "TOTAL_GREATER";
}

void KernelWriter::start_totals() {
  if (!totals.empty()) line("__local total room[TOTALS_ROOM({})];", totals.size());
  for (size_t k = 0; k < totals.size(); ++k) line("total t{} = {};", k, start_of(totals[k]));
}

void KernelWriter::reduce_totals() {
  const size_t count = totals.size();
  if (count == 0) return;
  line("total all_totals[{0}]; int ways[{0}];", count);
  for (size_t k = 0; k < count; ++k) {
    const Op op = totals[k];
    line("all_totals[{0}] = t{0}; ways[{0}] = {1};", k, op == Op::add ? 0 : op == Op::minimum ? -1 : 1);
  }
  line("REDUCE_TOTALS({}, {}, all_totals, room)", group, count);
  for (size_t k = 0; k < count; ++k) line("t{0} = all_totals[{0}];", k);
}

void KernelWriter::save_totals() {
  reduce_totals();
  for (size_t k = 0; k < totals.size(); ++k) {
    line(
        "if (get_local_id(0) == 0 && place != REHEARSAL) partials[(place + get_group_id(0)) * {} + {}] = "
        "t{};",
        totals.size(), k, k);
  }
}

}  // namespace sphlume
