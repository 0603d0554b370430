#include "aquagpusph/saver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "aquagpusph/state_file.hpp"
#include "core/files.hpp"
#include "io/frame_formats.hpp"
#include "io/series.hpp"

namespace sphlume::aquagpusph {
namespace {

namespace fs = std::filesystem;

/// Scripts skip the 18 lines of the original's heading, and take the time from the 15th.
std::string heading(double t) {
  std::vector<std::string> lines(17, "#");
  lines[1] = "#    Particles in the ASCII format of AQUAgpusph, written by Sphlume.";
  lines[2] = "#    Commas part the fields, and spaces their components.";
  lines[14] = fmt::format("#    t = {:g} s", t);
  return fmt::format("{}\n\n", fmt::join(lines, "\n"));
}

std::string csv_heading(const std::vector<Column>& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) {
    for (int k = 0; k < column.type.components(); ++k)
      names.push_back('"' + column.name + suffix_of(column.type, k) + '"');
  }
  return fmt::format("{}\n", fmt::join(names, ","));
}

size_t rows_of(const std::vector<Column>& columns) {
  return columns.front().values.size() / columns.front().type.bytes();
}

void write_text(const fs::path& path, const std::vector<Column>& columns, const std::string& top, int digits,
                std::string_view separator) {
  std::ofstream file(path, std::ios::binary);
  file << top;
  for (size_t row = 0; row < rows_of(columns) && file; ++row) {
    for (const Column& column : columns)
      file << print(column.at(row), column.type, digits, separator)
           << (&column == &columns.back() ? '\n' : ',');
  }
  file.close();
  if (!file) throw RunError(std::strerror(errno));
}

SetFrame frame_of(const std::vector<Column>& columns) {
  SetFrame frame{.points = std::vector<Point>(rows_of(columns))};
  for (const Column& column : columns) {
    const Type& type = column.type;
    if (column.name == "r") {
      for (size_t row = 0; row < frame.points.size(); ++row) {
        for (int k = 0; k < std::min(type.components(), 3); ++k)
          frame.points[row][k] = type.load(column.at(row), k);
      }
      continue;
    }
    PointArray& array = frame.arrays.emplace_back(
        PointArray{column.name, type.number, static_cast<size_t>(type.components())});
    const size_t unpadded = array.components * Type{type.number}.bytes();
    array.values.resize(frame.points.size() * unpadded);
    for (size_t row = 0; row < frame.points.size(); ++row)
      std::copy_n(column.at(row), unpadded, &array.values[row * unpadded]);
  }
  return frame;
}

}  // namespace

Saver::Saver(Context& context)
    : context_(context),
      state_name_(
          CountedName(name_for(context.ranks.rank(), context.ranks.are_several()
                                                         ? "AQUAgpusph.save.{index}.proc{mpi_rank}.xml"
                                                         : "AQUAgpusph.save.{index}.xml"),
                      1)
              .next()) {
  for (size_t k = 0; k < context.sets.size(); ++k) {
    const Element& save = context.description.sets[k].save;
    const std::string& format = save.at("format").value;
    const std::string& pattern = save.at("file").value;
    const std::vector<Text> fields = names_in(save.at("fields"));
    if (fields.empty() || (format == "VTK" && std::ranges::find(fields, "r", &Text::value) == fields.end()))
      throw CaseError(save.where, format == "VTK" ? "the fields of a VTK file must have 'r' among them."
                                                  : "there is no field to save.");
    if (const fs::path folder = fs::path(pattern).parent_path(); !folder.empty() && !fs::is_directory(folder))
      throw CaseError(save.where,
                      fmt::format("there is no folder '{}' to save in. Make it first.", folder.string()));
    const std::string ending = format == "VTK"   ? ".{index}.vtu"
                               : format == "CSV" ? ".{index}.csv"
                                                 : ".{index}.dat";
    sets_.push_back({format, Unsorter(fields, context.sets[k], context),
                     CountedName(CountedName(pattern, 5).has_counter() ? pattern : pattern + ending, 5),
                     CountedName(pattern + ".vtu.series", 1).next()});
  }
}

void Saver::write(Set& set, const std::string& file, const std::vector<Column>& columns, double t) const {
  replace_file(file, [&](const fs::path& temporary) {
    if (set.format == "VTK") return write_vtu(temporary, frame_of(columns), VtuLayout::basic);
    const bool is_csv = set.format == "CSV";
    write_text(temporary, columns, is_csv ? csv_heading(columns) : heading(t), digits_of(context_.layout),
               is_csv ? "," : " ");
  });
  if (set.format != "VTK") return;
  set.series.emplace_back(fs::path(file).filename().string(), t);
  write_series(set.series_name, set.series);
}

void Saver::save(bool with_state) {
  wait();
  std::vector<std::vector<Column>> columns;
  std::vector<std::string> files;
  // Sets that share a name take turns in its numbers.
  for (Set& set : sets_) {
    columns.push_back(set.unsorter.fetch());
    std::string file = set.name.next();
    while (std::ranges::find(files, file) != files.end()) file = set.name.next();
    files.push_back(file);
  }
  writing_ =
      std::async(std::launch::async, [this, columns = std::move(columns), files, t = context_.number("t"),
                                      state = with_state ? state_file(context_, files) : ""] {
        for (size_t k = 0; k < sets_.size(); ++k) write(sets_[k], files[k], columns[k], t);
        if (!state.empty()) replace_file(state_name_, state);
      });
}

void Saver::wait() {
  if (writing_.valid()) writing_.get();
}

}  // namespace sphlume::aquagpusph
