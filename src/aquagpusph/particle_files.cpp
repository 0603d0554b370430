#include "aquagpusph/particle_files.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <mutex>

#include "core/files.hpp"
#include "core/parallel.hpp"
#include "io/frame_formats.hpp"

namespace sphlume::aquagpusph {
namespace {

/// The arrays of a set, on their way to the device.
struct Field {
  const Variable* array;
  Bytes values;
};

/// The lines of a text file that hold a particle.
class Rows {
 public:
  explicit Rows(const Element& load)
      : file_(load.at("file").value),
        content_(read_file(file_, load.where)),
        is_csv_(load.at("format").value == "CSV") {
    const std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const char ending = content_.find('\n') == std::string::npos ? '\r' : '\n';
    int number = 0;
    for (size_t start = content_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
         start < content_.size();) {
      std::string_view line = std::string_view(content_).substr(start, content_.find(ending, start) - start);
      start += line.size() + 1;
      ++number;
      // In a spreadsheet's file, # also starts errors such as #N/A.
      if (!is_csv_ || line.starts_with("# ")) line = line.substr(0, line.find('#'));
      if (line.find_first_not_of(" \t\r,;") == std::string::npos) continue;
      rows_.empty() && is_csv_&& is_heading(line) ? split(line, header)
                                                  : static_cast<void>(rows_.emplace_back(line, number));
    }
  }

  /// The last line above the numbers of a CSV file.
  std::vector<std::string_view> header;

  [[nodiscard]] size_t size() const { return rows_.size(); }
  [[nodiscard]] Location place(size_t row) const { return {file_, rows_[row].second}; }

  void split(size_t row, std::vector<std::string_view>& items) const { split(rows_[row].first, items); }

 private:
  /// Where semicolons or tabs part the cells of a CSV file, a comma stays in its number, and is refused
  /// there.
  void split(std::string_view line, std::vector<std::string_view>& items) const {
    const bool keeps_commas = is_csv_ && line.find_first_of(";\t") != std::string::npos;
    const auto separates = [&](char c) {
      return c == ' ' || c == '\t' || c == '\r' || c == ';' || (c == ',' && !keeps_commas) ||
             (is_csv_ ? c == '"' : c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}');
    };
    items.clear();
    for (const char* at = line.begin(); (at = std::find_if_not(at, line.end(), separates)) != line.end();)
      at = items.emplace_back(at, std::find_if(at, line.end(), separates)).end();
  }

  [[nodiscard]] bool is_heading(std::string_view line) const {
    std::vector<std::string_view> items;
    split(line, items);
    double ignored = 0;
    const auto words = std::ranges::count_if(items, [&](std::string_view item) {
      return convert(item, {Number::f64}, 0, reinterpret_cast<std::byte*>(&ignored)) == 0;
    });
    // A row of numbers with a slip in it is no heading.
    return 2 * words >= std::ssize(items);
  }

  std::string file_, content_;
  bool is_csv_;
  std::vector<std::pair<std::string_view, int>> rows_;
};

void require_count(size_t found, const SetRange& range, const Element& load) {
  if (found == range.count) return;
  throw CaseError(load.where,
                  fmt::format("'{}' has {} particles, and its set n=\"{}\". Mend that, or leave it out.",
                              load.at("file").value, found, range.count));
}

/// Names in a header mean nothing to the format, which matters if they put x elsewhere than the fields do.
void warn_of_order(const std::vector<std::string_view>& header, const std::vector<Field>& fields,
                   const Element& load) {
  std::ptrdiff_t place = 0;
  for (auto field = fields.begin(); field->array->name != "r"; ++field)
    place += field->array->type.components();
  const auto x = std::ranges::find_if(header, [](std::string_view name) {
    return std::set<std::string>{"x", "r.x", "r_x"}.contains(lower_case(std::string(name)));
  });
  if (x == header.end() || x - header.begin() == place) return;
  spdlog::warn(
      "{}: the columns of '{}' are taken in the order of the fields, {}, and its header has another.",
      to_string(load.where), load.at("file").value, load.at("fields").value);
}

void read_text(const Element& load, const SetRange& range, std::vector<Field>& fields, CalcServer& server) {
  const Rows rows(load);
  require_count(rows.size(), range, load);
  size_t wanted = 0;
  for (const Field& field : fields) wanted += field.array->type.components();
  warn_of_order(rows.header, fields, load);
  const bool has_expressions = load.at("format").value == "ASCII";
  std::mutex turn;
  const auto take = [&](std::string_view item, size_t row, const Type& type, int component, std::byte* to) {
    const size_t length = convert(item, type, component, to);
    const bool has_suffix =
        length > 0 && !has_expressions && std::isalpha(static_cast<unsigned char>(item.back())) != 0;
    if (length == item.size() || has_suffix) return;
    if (!has_expressions)
      throw CaseError(rows.place(row),
                      fmt::format("'{}' is no plain number with a decimal point.", item.substr(0, 40)));
    const std::scoped_lock lock(turn);
    convert(Expression({std::string(item), rows.place(row)}, {Number::f64}, server).number(), type, component,
            to);
  };
  share_out(rows.size(), [&](size_t begin, size_t end) {
    std::vector<std::string_view> items;
    for (size_t row = begin; row < end; ++row) {
      rows.split(row, items);
      if (items.size() != wanted) {
        throw CaseError(
            rows.place(row),
            fmt::format(
                "this line has {} numbers, and the fields {} take {}. A vec has 4 in 3D, so check -d; and a "
                "comma parts numbers, so decimals need a point.",
                items.size(), load.at("fields").value, wanted));
      }
      auto item = items.begin();
      for (Field& field : fields) {
        const Type& type = field.array->type;
        for (int k = 0; k < type.components(); ++k)
          take(*item++, row, type, k, &field.values[row * type.bytes()]);
      }
    }
  });
}

SetFrame frame_of(const Element& load) {
  const std::string file = load.at("file").value;
  open_file(file, load.where);
  std::optional<FramePart> frame = read_vtu(file, load.where, Ranks());
  if (!frame) throw CaseError(load.where, fmt::format("'{}' is no whole .vtu file.", file));
  return std::move(frame->own);
}

void copy_array(const PointArray& from, Field& field, size_t count) {
  const Type& type = field.array->type;
  const Type stored{from.number};
  const size_t size = stored.bytes();
  for (size_t row = 0; row < count; ++row) {
    for (int k = 0; k < std::min<int>(type.components(), from.components); ++k) {
      const std::byte* number = &from.values[(row * from.components + k) * size];
      std::byte* to = &field.values[row * type.bytes()];
      from.number == type.number ? static_cast<void>(std::copy_n(number, size, to + type.place(k) * size))
                                 : convert(stored.load(number, 0), type, k, to);
    }
  }
}

void read_grid(const Element& load, const SetRange& range, std::vector<Field>& fields) {
  SetFrame frame = frame_of(load);
  require_count(frame.points.size(), range, load);
  const auto points = std::as_bytes(std::span(frame.points));
  frame.arrays.insert(frame.arrays.begin(), {"r", Number::f64, 3, {points.begin(), points.end()}});
  for (Field& field : fields) {
    const Variable& array = *field.array;
    const auto found = std::ranges::find(frame.arrays, array.name, &PointArray::name);
    if (found == frame.arrays.end() ||
        (array.name != "r" && static_cast<int>(found->components) != array.type.components())) {
      throw CaseError(load.where, fmt::format("'{}' has no point data '{}' of {} components.",
                                              load.at("file").value, array.name, array.type.components()));
    }
    copy_array(*found, field, range.count);
  }
}

}  // namespace

size_t count_particles(const Element& load) {
  return load.at("format").value == "VTK" ? frame_of(load).points.size() : Rows(load).size();
}

void load_particles(const Element& load, const SetRange& range, Context& context) {
  std::vector<Field> fields;
  for (const Text& name : names_in(load.at("fields"))) {
    const Variable& array = context.array(name);
    Context::require_length(array, range.first + range.count, load.where);
    fields.push_back({&array, Bytes(range.count * array.type.bytes())});
  }
  if (std::ranges::none_of(fields, [](const Field& field) { return field.array->name == "r"; }))
    throw CaseError(load.where, "the fields to load must have 'r' among them.");
  load.at("format").value == "VTK" ? read_grid(load, range, fields)
                                   : read_text(load, range, fields, context.server);
  for (const auto& [array, values] : fields)
    context.server.device.write(array->buffer, values, range.first * array->type.bytes());
}

}  // namespace sphlume::aquagpusph
