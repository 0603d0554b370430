// `pair-histogram`: counts and weighted sums over pairs of particles, by distance or by formulas.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/files.hpp"
#include "io/table.hpp"
#include "launch/operands.hpp"
#include "launch/pair_counter.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

constexpr size_t most_axes = 3;
constexpr size_t most_bins = 1 << 22;

BinAxis read_axis(const std::string& name, const Text& value, const Element& element, const Scope& scope,
                  Variables& variables) {
  BinAxis axis{.name = name,
               .value = parse_formula(value),
               .min = variables.number(element.get("min", "0"), scope),
               .max = variables.number(element.at("max"), scope),
               .bins = static_cast<std::uint32_t>(variables.count(element, "bins", most_bins, scope)),
               .logarithmic = element.choice("scale", {"linear", "log"}) == "log"};
  if (axis.bins == 0) throw CaseError(element.where, "'bins' must be at least 1.");
  if (axis.min >= axis.max || std::isinf(axis.max - axis.min)) {
    throw CaseError(element.where,
                    fmt::format("'min' must be below 'max', and both finite, but they are {} and {}.",
                                axis.min, axis.max));
  }
  if (axis.logarithmic && axis.min <= 0)
    throw CaseError(element.where, R"(with scale="log", 'min' must be above 0.)");
  return axis;
}

PairBins read_bins(const Declaration& declaration, CalcServer& server) {
  const auto& [element, scope, value_scope] = declaration;
  const Sets& sets = server.particles.sets;
  const Text on = element.get("on", "all");
  PairBins bins{.on = sets.parse(on), .from = sets.parse(element.find("from").value_or(on)), .scope = scope};
  if (bins.on != bins.from && bins.on.meets(bins.from)) {
    throw CaseError(
        element.where,
        fmt::format("'on' and 'from' must be the same sets, or have none in common. Both have {}.",
                    sets.describe(bins.on & bins.from)));
  }
  if (element.has("within")) bins.within = server.variables.positive(element, "within", scope);
  if (element.children.empty() || element.has("min") || element.has("max") || element.has("bins") ||
      element.has("scale")) {
    bins.axes.push_back(read_axis("r", {"length(r_ij)", element.where}, element, scope, server.variables));
    bins.within = std::min(bins.within, server.variables.positive(element, "max", scope));
  }
  for (const Element& child : element.children) {
    const std::string& name = child.at("name").value;
    if (std::ranges::find(bins.axes, name, &BinAxis::name) != bins.axes.end()) {
      throw CaseError(child.where, fmt::format("there is already an axis '{}'. Choose another name.", name));
    }
    bins.axes.push_back(read_axis(name, child.at("value"), child, scope, server.variables));
    if (bins.axes.size() > most_axes || bins.count() > most_bins) {
      throw CaseError(child.where,
                      fmt::format("a histogram may have {} axes, the distance included, and {} bins in all.",
                                  most_axes, most_bins));
    }
  }
  if (element.has("weight")) bins.weight = parse_formula(element.at("weight"));
  return bins;
}

std::string table_of(const PairBins& bins, const Histogram& histogram) {
  std::vector<std::string> headers;
  for (const BinAxis& axis : bins.axes)
    headers.insert(headers.end(), {axis.name + "_min", axis.name + "_max"});
  headers.insert(headers.end(), {"count", "sum"});
  std::string table = csv_header(headers);
  for (size_t bin = 0; bin < bins.count(); ++bin) {
    size_t stride = bins.count();
    for (const BinAxis& axis : bins.axes) {
      stride /= axis.bins;
      const auto k = static_cast<std::uint32_t>(bin / stride % axis.bins);
      table += fmt::format("{},{},", axis.edge(k), axis.edge(k + 1));
    }
    table += fmt::format("{},{}\n", histogram.counts[bin], histogram.sums[bin]);
  }
  return table;
}

class PairHistogram : public Tool {
 public:
  PairHistogram(const Declaration& declaration, CalcServer& server)
      : bins_(read_bins(declaration, server)),
        access_(PairFormulas(bins_, server).access()),
        accumulates_(declaration.element.flag("accumulate")),
        counts_(output_array(declaration, "counts", Number::u64, server)),
        sums_(output_array(declaration, "sums", Number::f64, server)) {
    const Element& element = declaration.element;
    server.require_one_rank(element.where, "its pairs reach past the particles that a rank has");
    if (element.has("file")) file_name_ = server.files.claim(element.at("file"));
    if (!file_name_ && counts_ == nullptr && sums_ == nullptr) {
      throw CaseError(element.where,
                      "this histogram would go nowhere. Give it a 'file', or arrays as 'counts' or 'sums'.");
    }
  }

  [[nodiscard]] Access access() const override { return access_; }

  void prepare(CalcServer& server) override { counter_ = std::make_unique<PairCounter>(bins_, server); }

  void run(CalcServer& server) override {
    const Histogram earlier = std::exchange(histogram_, counter_->run(server));
    for (size_t bin = 0; accumulates_ && bin < earlier.counts.size(); ++bin) {
      histogram_.counts[bin] += earlier.counts[bin];
      histogram_.sums[bin] += earlier.sums[bin];
    }
    if (counts_ != nullptr) server.device.write(counts_->buffer, std::as_bytes(std::span(histogram_.counts)));
    if (sums_ != nullptr) server.device.write(sums_->buffer, std::as_bytes(std::span(histogram_.sums)));
    if (file_name_ && server.files.folder)
      replace_file(*server.files.folder / *file_name_, table_of(bins_, histogram_));
  }

  void serialize(const State& state, CalcServer& /*server*/) override {
    if (!accumulates_) return;
    state.serialize("counts", histogram_.counts);
    state.serialize("sums", histogram_.sums);
    const size_t held = histogram_.counts.size();
    if (held != histogram_.sums.size() || (held != 0 && held != bins_.count()))
      state.refuse(fmt::format("it has {} bins for {}, which now has {}.", held, title(), bins_.count()));
  }

 private:
  const Variable* output_array(const Declaration& declaration, const std::string& attribute, Number number,
                               CalcServer& server) {
    if (!declaration.element.has(attribute)) return nullptr;
    const Variable& array = output_operand(declaration, attribute, {number}, server);
    if (array.is_field() || array.length != bins_.count()) {
      throw CaseError(declaration.element.where,
                      fmt::format("'{}' must be a plain array with a length of {}, for the bins.", array.name,
                                  bins_.count()));
    }
    access_.write_buffer(array);
    return &array;
  }

  PairBins bins_;
  Access access_;
  bool accumulates_;
  const Variable* counts_;
  const Variable* sums_;
  std::optional<std::string> file_name_;
  std::unique_ptr<PairCounter> counter_;
  Histogram histogram_;
};

}  // namespace

ToolType pair_histogram_type() {
  return {
      .name = "pair-histogram",
      .summary =
          "Builds a histogram of the distances between pairs of particles, at any range, and sums a weight "
          "in each bin. A bin includes its lower edge and excludes its upper edge. Each pair counts once, at "
          "its nearest periodic image. Within one set, i is the particle with the lower id.\n\n"
          "A nested `<Axis name value min max bins scale>` also bins by a formula of the pair, or by that "
          "alone if the tool has no `bins`. The limits are three axes and 4,194,304 bins in total.\n\n"
          "Counts have 64 bits. Sums use fixed point, with a resolution of 2^-38 of the bin's largest "
          "weight, so they are reproducible to the bit. A weight that is not finite makes its bin's sum NaN. "
          "[examples/rdf](../examples/rdf/rdf.xml) measures a radial distribution function.",
      .attributes =
          {{"on", "names", "The sets of the particles i. Default: `all`"},
           {"from", "names",
            "The sets of the particles j, which must equal those of `on` or be disjoint from them. Default: "
            "those of `on`"},
           {"min", "value", "The distance at the lower edge of the first bin. Default: 0"},
           {"max", "value",
            "The distance at the upper edge of the last bin. The cost is proportional to the number of pairs "
            "within it"},
           {"bins", "number", "The number of distance bins"},
           {"scale", "text", "The spacing of the bins: `linear` or `log`. Default: `linear`"},
           {"within", "value",
            "The cutoff distance, at or beyond which pairs are ignored, for a tool with no `max`"},
           {"weight", "value",
            "The weight to sum, as a formula of the pair like those in `pairs`. It about doubles the cost. "
            "Default: 1"},
           {"file", "text",
            "A CSV file in the output folder, which is overwritten each time that the tool runs. Each row is "
            "a bin, with `r_min`, `r_max`, `NAME_min` and `NAME_max` for each `Axis`, `count` and `sum`. The "
            "last axis varies fastest"},
           {"counts", "name",
            "An array of `ulong` that receives the counts, in the order of the rows of `file`"},
           {"sums", "name", "An array of `double` that receives the sums of the weight"},
           {"accumulate", "flag",
            "Whether the histogram accumulates over all runs of the tool. Default: `false`"}},
      .child = "Axis",
      .is_coarsest_only = true,
      .make = construct<PairHistogram>};
}

}  // namespace sphlume
