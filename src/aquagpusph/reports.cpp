// The reports of variables: on the screen, as tables, and as dumps.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <cstring>
#include <fstream>
#include <utility>

#include "aquagpusph/saver.hpp"
#include "aquagpusph/tools.hpp"
#include "core/files.hpp"

namespace sphlume::aquagpusph {
namespace {

constexpr int report_digits = 6;

/// A vector is in parentheses.
std::string item_of(const std::byte* value, const Type& type, int digits) {
  const std::string text = print(value, type, digits, ",");
  return type.rank == TensorRank::scalar ? text : "(" + text + ")";
}

std::string item_of(const Variable& scalar, CalcServer& server) {
  return item_of(server.scalars.bytes_of(scalar).data(), scalar.type, report_digits);
}

Access reading(const std::vector<const Variable*>& variables) {
  Access access;
  for (const Variable* variable : variables) access.read_buffer(*variable);
  return access;
}

std::vector<const Variable*> scalars_in(const Text& list, Context& context) {
  std::vector<const Variable*> scalars;
  for (const Text& name : names_in(list, ",;")) scalars.push_back(&context.scalar(name));
  return scalars;
}

/// It is started with its first row, so a case that is refused leaves an earlier run's as it was.
class Table {
 public:
  Table(const Element& element, std::string header)
      : name_(CountedName(element.at("path").value, 1).next()), header_(std::move(header)) {}

  void add(const std::string& row) {
    if (!file_.is_open()) file_.open(name_);
    file_ << std::exchange(header_, "") << row << std::endl;
    if (!file_) throw RunError(fmt::format("cannot write '{}': {}.", name_, std::strerror(errno)));
  }

 private:
  std::string name_, header_;
  std::ofstream file_;
};

}  // namespace

Made make_screen_report(const Element& element, Context& context) {
  const Text& fields = element.at("fields");
  std::vector<std::vector<const Variable*>> lines;
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = fields.value.find(';', start);
    lines.push_back(scalars_in({fields.value.substr(start, end - start), fields.where}, context));
  }
  context.screen.emplace_back();
  return make_step(reading(scalars_in(fields, context)),
                   [&context, lines, name = element.at("name").value, place = context.screen.size() - 1] {
                     std::string& text = context.screen[place] = name + ":";
                     for (const auto& line : lines) {
                       if (&line != &lines.front() && !line.empty()) text += "\n ";
                       for (const Variable* scalar : line)
                         text += fmt::format(" {}={}", scalar->name, item_of(*scalar, context.server));
                     }
                     spdlog::debug("{}", text);
                   });
}

Made make_file_report(const Element& element, Context& context) {
  const std::vector<const Variable*> scalars = scalars_in(element.at("fields"), context);
  std::string header = "# ";
  for (const Variable* scalar : scalars) header += scalar->name + " ";
  return make_step(reading(scalars),
                   [&context, scalars, table = std::make_shared<Table>(element, header + "\n")] {
                     std::string row;
                     for (const Variable* scalar : scalars) row += item_of(*scalar, context.server) + " ";
                     table->add(row);
                   });
}

Made make_particles_report(const Element& element, Context& context) {
  const double set = Context::plain_number(element, "set");
  if (set >= static_cast<double>(context.sets.size()))
    throw CaseError(element.where, fmt::format("'set' must be from 0 to {}.", context.sets.size() - 1));
  const SetRange range = context.sets[static_cast<size_t>(set)];
  const auto unsorter = std::make_shared<Unsorter>(names_in(element.at("fields"), ",;"), range, context);
  std::string header = "# Time ";
  for (size_t k = range.first; k < range.first + range.count; ++k) {
    for (const Variable* field : unsorter->fields()) header += fmt::format("{}_{} ", field->name, k);
  }
  return make_step(reading(unsorter->fields()),
                   [&context, unsorter, range, table = std::make_shared<Table>(element, header + "\n"),
                    ipf = std::trunc(Context::plain_number(element, "ipf")),
                    fps = static_cast<float>(Context::plain_number(element, "fps")), last_iter = 0.0,
                    last_t = 0.0F]() mutable {
                     const double iter = context.number("iter");
                     const auto t = static_cast<float>(context.number("t"));
                     if (!(ipf > 0 && (last_iter == 0 || iter - last_iter >= ipf)) &&
                         !(fps > 0 && (last_t == 0 || t - last_t >= 1 / fps)))
                       return;
                     last_iter = iter;
                     last_t = t;
                     const std::vector<Column> columns = unsorter->fetch();
                     std::string row = fmt::format("{:g} ", t);
                     for (size_t k = 0; k < range.count; ++k) {
                       for (const Column& column : columns)
                         row += item_of(column.at(k), column.type, digits_of(context.layout)) + " ";
                     }
                     table->add(row);
                   });
}

Made make_dump(const Element& element, Context& context) {
  std::vector<const Variable*> arrays;
  for (const Text& name : names_in(element.at("fields"), ",;")) arrays.push_back(&context.array(name));
  const bool is_binary = is_true(element, "binary");
  if (arrays.empty()) throw CaseError(element.where, "there is no field to write.");
  for (const Variable* array : arrays) {
    if (!is_binary) Context::require_length(*arrays.front(), array->length, element.where);
  }
  return make_step(reading(arrays), [&context, arrays, is_binary,
                                     name = CountedName(element.at("path").value, 5)]() mutable {
    std::vector<Column> columns;
    std::string content;
    for (const Variable* array : arrays) {
      const Bytes values =
          context.server.device.download<std::byte>(array->buffer, array->length * array->type.bytes());
      is_binary
          ? static_cast<void>(content.append(reinterpret_cast<const char*>(values.data()), values.size()))
          : columns.push_back({array->name, array->type, values});
    }
    for (size_t row = 0; !is_binary && row < arrays.front()->length; ++row) {
      for (const Column& column : columns) {
        if (row * column.type.bytes() < column.values.size())
          content += print(column.at(row), column.type, digits_of(context.layout), " ") + " ";
      }
      content.back() = '\n';
    }
    replace_file(name.next(), content);
  });
}

}  // namespace sphlume::aquagpusph
