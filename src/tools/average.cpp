// `average`: means and extremes of fields over time, on a grid.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "core/files.hpp"
#include "io/schedule.hpp"
#include "io/vtk_xml.hpp"
#include "launch/point_sampler.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

/// From corner to corner, with the pitch or a little less.
PointGrid read_grid(const Declaration& declaration, Variables& variables) {
  constexpr double most_points = 1 << 24;
  const auto& [element, scope, value_scope] = declaration;
  const Numbers low = variables.evaluate(element.at("min"), Type::vector(variables.dims()), scope);
  const Numbers high = variables.evaluate(element.at("max"), Type::vector(variables.dims()), scope);
  const double pitch = variables.positive(element, "pitch", scope);
  PointGrid grid{.pitch = {pitch, pitch, pitch}};
  double points = 1;
  for (size_t axis = 0; axis < low.size(); ++axis) {
    const double side = high[axis] - low[axis];
    if (side < 0) throw CaseError(element.where, "'min' must not be above 'max' on any axis.");
    const double gaps = std::ceil(side / pitch - 1e-6);
    points *= gaps + 1;
    if (!(points <= most_points)) {
      throw CaseError(element.where, fmt::format("this grid has over {} points. Give a larger 'pitch', or a "
                                                 "smaller box. Lengths are in metres.",
                                                 most_points));
    }
    grid.origin[axis] = low[axis];
    grid.counts[axis] = static_cast<size_t>(gaps + 1);
    if (gaps > 0) grid.pitch[axis] = side / gaps;
  }
  return grid;
}

/// What each level of spacing has.
class GridSampler : public Sampler {
 public:
  GridSampler(const Declaration& declaration, CalcServer& server)
      : sampler_(declaration, server), grid_(read_grid(declaration, server.variables)) {}

  [[nodiscard]] Access access() const override { return sampler_.access(); }

  void prepare(CalcServer& server) override {
    program_ = sampler_.prepare(server, read_resource("kernels/statistics.cl"));
    std::vector<Point> points(grid_.size());
    for (size_t k = 0; k < points.size(); ++k) points[k] = grid_[k];
    sampler_.place(points, {}, server);
  }

 protected:
  /// Each point has those of the finest level that leads there.
  const Buffer& sums_now(CalcServer& server) {
    const Buffer& sums = sampler_.sum(server);
    for (CalcServer* level = server.finer; level != nullptr; level = level->finer) {
      const Buffer& finer = dynamic_cast<GridSampler&>(level->ready_sampler(name)).sampler_.sum(*level);
      server.device.launch_items(
          program_.at("take_finer").with(sums, finer, static_cast<std::uint32_t>(grid_.size())),
          grid_.size());
    }
    return sums;
  }

  PointSampler sampler_;
  PointGrid grid_;
  Program program_;
};

class TimeAverage : public GridSampler {
 public:
  TimeAverage(const Declaration& declaration, CalcServer& server)
      : GridSampler(declaration, server),
        total_{server.device.info().has_double ? Number::f64 : Number::f32},
        from_(server.variables.number(declaration.element.get("from", "0"), declaration.scope)),
        due_{server.variables.positive(declaration.element, "interval", declaration.scope)} {
    const Element& element = declaration.element;
    if (element.has("to")) to_ = server.variables.number(element.at("to"), declaration.scope);
    if (from_ < 0 || to_ <= from_)
      throw CaseError(element.where,
                      "'from' and 'to' are times in seconds. 'from' must be the earlier, and not negative.");
    file_ = server.files.claim({element.at("label").value + ".vti", element.where});
  }

  [[nodiscard]] bool is_due(double t, bool is_last) const override {
    return t >= from_ && t > due_.last && due_.last < to_ && (is_last || t >= to_ || due_.is_due(t));
  }

  void prepare(CalcServer& server) override {
    GridSampler::prepare(server);
    if (!server.device.ranks.is_first()) return;
    statistics_ = server.device.allocate(place_of(sampler_.channels(), kMean));
    server.device.zero(statistics_, statistics_.bytes());
    for (int channel = 0; channel < sampler_.channels(); ++channel) {
      server.device.fill(statistics_, pack({HUGE_VAL}, total_), grid_.size(), place_of(channel, kLeast));
      server.device.fill(statistics_, pack({-HUGE_VAL}, total_), grid_.size(), place_of(channel, kMost));
    }
  }

  /// A sample stands for the time since the one before.
  void run(CalcServer& server) override {
    const double t = server.clock.t;
    const auto span = static_cast<float>(std::min(t, to_) - std::max(due_.last, from_));
    due_.last = t;
    duration_ += span;
    ++samples_;
    const Buffer& sums = sums_now(server);
    if (!server.device.ranks.is_first()) return;
    server.device.launch_items(
        program_.at("add_sample").with(sums, static_cast<std::uint32_t>(grid_.size()), span, statistics_),
        grid_.size());
    if (t >= to_) write(server);
  }

  void close(CalcServer& server) override {
    if (samples_ == 0) spdlog::info("{} is not written, as its times start at {:.6g} s.", file_, from_);
    if (samples_ > 0 && server.device.ranks.is_first()) write(server);
  }

  void serialize(const State& tools_state, CalcServer& server) override {
    const State state = tools_state.top().at("samplers").at(file_);
    std::string earlier = outline(server);
    const double t = server.clock.t;
    // One that is new to the run starts here.
    if ((!state.is_loading() && samples_ == 0) || !state.serialize("outline", earlier)) {
      if (state.is_loading()) start_at(t, state, server);
      return;
    }
    if (earlier != outline(server)) {
      state.refuse(
          fmt::format("'{}' was begun for {}, and is now for {}. Put that back, or give it another 'name'.",
                      file_, earlier, outline(server)));
    }
    state.serialize("last", due_.last);
    state.serialize("duration", duration_);
    state.serialize("samples", samples_);
    if (server.device.ranks.is_first()) serialize_statistics(state, server.device);
  }

 private:
  /// As in `statistics.cl`.
  enum Statistic { kMean, kSquares, kLeast, kMost };
  [[nodiscard]] size_t place_of(int channel, Statistic statistic) const {
    return (1 + 4 * channel + statistic) * grid_.size() * total_.bytes();
  }

  void start_at(double t, const State& state, CalcServer& server) {
    if (t > from_) due_.last = t;
    if (server.files.folder)
      state.afterwards([path = *server.files.folder / file_] { std::filesystem::remove(path); });
  }

  /// All that the statistics so far depend on.
  [[nodiscard]] std::string outline(const CalcServer& server) const {
    std::vector<std::string> names;
    for (const Variable* field : sampler_.fields()) names.push_back(field->name);
    const int dims = server.variables.dims();
    return fmt::format("{} at {} points from {} to {}, from t = {:.9g} to {:.9g} s", fmt::join(names, ", "),
                       fmt::join(std::span(grid_.counts).first(dims), " by "), to_string(grid_.origin, dims),
                       to_string(grid_[grid_.size() - 1], dims), from_, std::min(to_, server.clock.t));
  }

  [[nodiscard]] Numbers download(Device& device) const {
    const Bytes bytes = device.download<std::byte>(statistics_, statistics_.bytes());
    const size_t size = total_.bytes();
    Numbers all(bytes.size() / size);
    for (size_t k = 0; k < all.size(); ++k) all[k] = total_.load(&bytes[k * size], 0);
    return all;
  }

  /// In double, which a device that has none can resume from.
  void serialize_statistics(const State& state, Device& device) const {
    Numbers all = download(device);
    std::span numbers(all);
    if (state.serialize("statistics", numbers) && state.is_loading())
      device.write(statistics_, array_of("", total_.number, 1, all).values);
  }

  /// Of the field whose channels start at `first`. Vectors and matrices have three rows and columns.
  [[nodiscard]] Numbers values_of(const Type& type, int first, Statistic statistic, const Numbers& all,
                                  double offset) const {
    const size_t count = grid_.size();
    const size_t width = type.rank == TensorRank::scalar ? 1 : type.rank == TensorRank::vector ? 3 : 9;
    Numbers values(count * width);
    for (int component = 0; component < type.components(); ++component) {
      const size_t to = width == 9 ? component / type.dims * 3 + component % type.dims : component;
      const auto row = [&](Statistic which) {
        return &all[place_of(first + component, which) / total_.bytes()];
      };
      for (size_t k = 0; k < count; ++k) {
        const double value = row(statistic)[k];
        values[k * width + to] = row(kLeast)[k] == HUGE_VAL ? NAN
                                 : statistic != kSquares    ? value + offset
                                 : all[k] > 0               ? std::sqrt(std::max(value, 0.0) / all[k])
                                                            : 0;
      }
    }
    return values;
  }

  void write(CalcServer& server) const {
    if (!server.files.folder) return;
    const Numbers all = download(server.device);
    const size_t count = grid_.size();
    Numbers wet(count);
    const size_t least = place_of(0, kLeast) / total_.bytes();
    for (size_t k = 0; k < count; ++k)
      wet[k] = duration_ > 0 ? std::min(all[k] / duration_, 1.0) : all[least + k] < HUGE_VAL ? 1 : 0;
    const Number real = server.variables.is_double() ? Number::f64 : Number::f32;
    std::vector arrays{array_of("wet", real, 1, wet)};
    int first = 0;
    for (const Variable* field : sampler_.fields()) {
      // As in frames.
      const double offset =
          field->name == "p" ? server.value_of(server.variables["case.ambient"]).front() : 0;
      for (const auto& [statistic, ending] :
           {std::pair{kMean, "_mean"}, {kSquares, "_std"}, {kLeast, "_min"}, {kMost, "_max"}}) {
        const Numbers values = values_of(field->type, first, statistic, all, offset);
        arrays.push_back(array_of(field->name + ending, real, values.size() / count, values));
      }
      first += field->type.components();
    }
    const double end = std::min(due_.last, to_);
    write_vti(*server.files.folder / file_, grid_, arrays,
              {{"from", std::max(end - duration_, from_)},
               {"to", end},
               {"samples", static_cast<double>(samples_)}});
  }

  /// `total` in `formulas.cl`.
  Type total_;
  double from_, to_ = HUGE_VAL;
  Schedule due_;
  std::string file_;
  /// On the first rank.
  Buffer statistics_;
  double duration_ = 0;
  std::uint64_t samples_ = 0;
};

}  // namespace

ToolType average_type() {
  std::vector<Attribute> attributes{
      {"label", "text", "The name of the output file, without `.vti`", true},
      {"min", "value", "The lower corner of the grid", true},
      {"max", "value", "The upper corner of the grid", true},
      {"pitch", "value", "The greatest distance between grid points", true},
      {"from", "value", "The start time of the averaging. Default: 0"},
      {"to", "value", "The end time of the averaging. Default: the end of the run"},
      {"interval", "number", "The time between samples", true},
      {"leads", "name",
       "A field with the weight of a finer [refinement level](refinement.md). "
       "That level is sampled where the weight is mostly over 0.5"}};
  std::ranges::copy(PointSampler::attributes(), std::back_inserter(attributes));
  return {.name = "average",
          .summary =
              "Samples fields on a grid, and writes their time averages and extremes. It implements "
              "[`Average`](averages.md), and needs `run=\"probes\"`.",
          .attributes = attributes,
          .make = construct_by_level<TimeAverage, GridSampler>};
}

}  // namespace sphlume
