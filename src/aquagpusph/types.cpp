#include "aquagpusph/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>

namespace sphlume::aquagpusph {
namespace {

struct Kind {
  Number number;
  const char* scalar;
  const char* family;
};

constexpr std::array kinds{Kind{Number::i32, "int", "ivec"},  Kind{Number::u32, "unsigned int", "uivec"},
                           Kind{Number::i64, "long", "lvec"}, Kind{Number::u64, "unsigned long", "ulvec"},
                           Kind{Number::f32, "float", "vec"}, Kind{Number::f64, "double", "dvec"}};
constexpr std::array sizes{2, 3, 4, 8};

Number signed_of(Number index) { return index == Number::u32 ? Number::i32 : Number::i64; }

std::string opencl_name(const Type& type) {
  return Type{type.number}.name() +
         (type.rank == TensorRank::scalar ? "" : std::to_string(type.components()));
}

std::map<std::string, Type> all_types(const Layout& layout) {
  std::map<std::string, Type> types{{"int32", {Number::i32}},
                                    {"uint32", {Number::u32}},
                                    {"int64", {Number::i64}},
                                    {"uint64", {Number::u64}},
                                    {"size_t", {layout.index}},
                                    {"ssize_t", {signed_of(layout.index)}},
                                    {"matrix", {Number::f32, TensorRank::matrix, layout.vec().dims}}};
  const auto add_family = [&](const std::string& family, Number number) {
    types[family] = {number, TensorRank::vector, layout.vec().dims};
    for (const int size : sizes) types[family + std::to_string(size)] = {number, TensorRank::vector, size};
  };
  add_family("fvec", Number::f32);
  add_family("svec", layout.index);
  add_family("ssvec", signed_of(layout.index));
  for (const auto& [number, scalar, family] : kinds) {
    add_family(family, number);
    add_family(Type{number}.name(), number);
    types[scalar] = types[Type{number}.name()] = {number};
  }
  return types;
}

void store_bits(std::uint64_t bits, const Type& type, int component, std::byte* to) {
  const size_t size = Type{type.number}.bytes();
  std::memcpy(to + type.place(component) * size, &bits, size);
}

}  // namespace

Type Layout::parse(const Text& name) const {
  const std::map<std::string, Type> types = all_types(*this);
  if (types.contains(name.value)) return types.at(name.value);
  std::vector<std::string> valid;
  valid.reserve(types.size());
  for (const auto& [each, type] : types) valid.push_back(each);
  throw CaseError(name.where, fmt::format("unknown type '{}'. {}", name.value, suggest(name.value, valid)));
}

std::vector<std::string> Layout::defines() const {
  std::vector<std::string> all{"NDEBUG", fmt::format("HAVE_{}D", dims)};
  for (const char* size : {"", "2", "3", "4", "8"}) {
    all.push_back(fmt::format("usize{0}={1}{0}", size, Type{index}.name()));
    all.push_back(fmt::format("ssize{0}={1}{0}", size, Type{signed_of(index)}.name()));
  }
  return all;
}

std::string Layout::declarations(const Type& type) const {
  std::string text;
  const auto define = [&](const std::string& name, const std::string& value) {
    text += fmt::format("#define {} {}\n", name, value);
  };
  for (const std::string& each : defines()) {
    const size_t equals = std::min(each.find('='), each.size());
    define(each.substr(0, equals), equals < each.size() ? each.substr(equals + 1) : "1");
  }
  for (const auto& [name, other] : all_types(*this)) {
    if (name == "matrix" || name.find("vec") != std::string::npos) define(name, opencl_name(other));
  }
  define("VEC_ZERO", "((vec)0)");
  for (const auto& [name, value] :
       {std::pair{"ONE", "1.0f"}, {"INFINITY", "INFINITY"}, {"NEG_INFINITY", "-INFINITY"}}) {
    define(fmt::format("VEC_ALL_{}", name), fmt::format("((vec)({}))", value));
    define(fmt::format("VEC_{}", name),
           dims == 2 ? fmt::format("((vec)({}))", value) : fmt::format("((vec)((float3)({}), 0))", value));
  }
  define("MAT_ZERO", "((matrix)0)");
  define("MAT_EYE",
         dims == 2 ? "((matrix)(1, 0, 0, 1))" : "((matrix)(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1))");
  return text + fmt::format("typedef {} T;\ntypedef T item;\n", opencl_name(type));
}

std::string name_of(const Type& type) {
  if (type.rank == TensorRank::matrix) return "matrix";
  const Kind& kind = *std::ranges::find(kinds, type.number, &Kind::number);
  return type.rank == TensorRank::scalar ? kind.scalar : kind.family + std::to_string(type.dims);
}

std::string suffix_of(const Type& type, int component) {
  if (type.rank == TensorRank::scalar) return "";
  return fmt::format("_{}{}", component < 4 ? "" : std::string(1, "xyzw"[component / 4]),
                     "xyzw"[component % 4]);
}

void convert(double value, const Type& type, int component, std::byte* to) {
  if (!type.is_integer() || !(std::abs(value) < 0x1p63)) return type.store(to, component, value);
  store_bits(static_cast<std::int64_t>(value), type, component, to);
}

size_t convert(std::string_view text, const Type& type, int component, std::byte* to) {
  const char* const first = text.data() + (text.starts_with('+') ? 1 : 0);
  const char* const last = text.data() + text.size();
  double value = 0;
  const auto [end, error] = std::from_chars(first, last, value);
  if (error != std::errc()) return 0;
  convert(value, type, component, to);
  std::uint64_t bits = 0;
  const bool is_negative = *first == '-';
  if (type.is_integer() &&
      std::from_chars(first + (is_negative ? 1 : 0), last, bits) == std::from_chars_result{end, {}})
    store_bits(is_negative ? -bits : bits, type, component, to);
  return end - text.data();
}

std::string print(const std::byte* value, const Type& type, int digits, std::string_view separator) {
  std::string text;
  for (int k = 0; k < type.components(); ++k) {
    if (k > 0) text += separator;
    text += type.is_integer() || digits == 0 ? type.print(value, k)
                                             : fmt::format("{:.{}g}", type.load(value, k), digits);
  }
  return text;
}

}  // namespace sphlume::aquagpusph
