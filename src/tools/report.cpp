// `report`: a row of scalars into a CSV file.
#include "io/table.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

std::vector<Declaration> columns_of(const Declaration& report) {
  std::vector<Declaration> columns;
  for (const Text& name : split_list(report.element.get("values", ""))) {
    if (name.value != "t") columns.push_back({{.attributes = {{"value", name}}}, report.scope});
  }
  for (const Element& column : report.element.children) columns.push_back({column, report.scope});
  if (columns.empty())
    throw CaseError(report.element.where,
                    "this report has no columns. Give it 'values', or <Column> elements.");
  return columns;
}

class Report : public Tool {
 public:
  Report(const Declaration& declaration, CalcServer& server)
      : columns_(columns_of(declaration), server),
        file_name_(server.files.claim(declaration.element.at("file"))) {}

  [[nodiscard]] Access access() const override { return {.reads = columns_.reads()}; }

  void run(CalcServer& server) override {
    if (server.files.folder && server.device.ranks.is_first())
      file(*server.files.folder).add(columns_.row(server));
  }

  void serialize(const State& state, CalcServer& server) override {
    if (server.files.folder && server.device.ranks.is_first()) file(*server.files.folder).serialize(state);
  }

 private:
  CsvFile& file(const std::filesystem::path& folder) {
    return file_ ? *file_ : file_.emplace(folder / file_name_, columns_.headers());
  }

  Columns columns_;
  std::string file_name_;
  std::optional<CsvFile> file_;
};

}  // namespace

ToolType report_type() {
  return {.name = "report",
          .summary =
              "Appends a row to a CSV file each time that it runs, with `t` followed by scalars. It may hold "
              "`<Column name value>` elements, whose values are formulas.",
          .attributes = {{"file", "text", "The name of the CSV file in the output folder", true},
                         {"values", "names", "A list of scalars to write, each in a column named after it"}},
          .child = "Column",
          .is_coarsest_only = true,
          .make = construct<Report>};
}

}  // namespace sphlume
