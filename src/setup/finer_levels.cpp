#include "setup/finer_levels.hpp"

#include <spdlog/spdlog.h>

#include "scene/initial.hpp"
#include "setup/declare.hpp"

namespace sphlume {

std::unique_ptr<CalcServer> server_like(CalcServer& other, int level, const CaseDescription& description) {
  auto server =
      std::make_unique<CalcServer>(other.device, other.variables.dims(), other.variables.is_double());
  server->plain = other.plain;
  Variables& variables = server->variables;
  variables.level = level;
  Mistakes none;
  declare_variables(description, variables, none);
  for (const Variable& fact : other.variables) {
    const bool is_of_cells = fact.name == "case.has_plates" || fact.name == "case.has_cut_cells";
    if (fact.is_fact && !fact.table && !is_of_cells) variables.recall_fact(fact.name, fact.value);
  }
  const SearchSpec& shared = other.particles.search;
  server->particles.search = {.dims = shared.dims,
                              .frame = shared.frame,
                              .extent = shared.extent,
                              .domain = shared.domain,
                              .filled = shared.filled,
                              .has_ghosts = other.device.ranks.are_several()};
  return server;
}

namespace {

std::unique_ptr<CalcServer> make_finer_server(const CaseDescription& description, CalcServer& coarser) {
  std::unique_ptr<CalcServer> server = server_like(coarser, coarser.level() + 1, description);
  server->coarser = &coarser;
  const Clock& clock = coarser.coarsest().clock;
  server->clock = {.end = clock.end, .last_step = clock.last_step, .horizon = clock.horizon};
  // The coarsest level has all the fluid, and judges what is lost.
  server->particles.max_loss = HUGE_VAL;
  return server;
}

/// What the first holds and the second does not.
Window without(const Window& window, const Window& other) {
  if (!other.holds) return {Bounds(), [](const Point&) { return false; }};
  return {window.box, [=](const Point& point) { return window.holds(point) && !other.holds(point); }};
}

}  // namespace

FinerLevels::FinerLevels(CaseDescription description, Layout base, RefinedRegions regions)
    : description_(std::move(description)), base_(std::move(base)), regions_(std::move(regions)) {
  base_.cells.clear();
  base_.given.clear();
}

std::pair<std::unique_ptr<CalcServer>, Layout> FinerLevels::lay_out_after(
    CalcServer& coarser, const std::vector<BodyStop>* earlier) const {
  std::unique_ptr<CalcServer> server = make_finer_server(description_, coarser);
  offer_regions(regions_, server->variables);
  const Resolution resolution = read_resolution(description_, base_.periods, *server);
  std::vector<Window> windows = windows_of(regions_, description_, base_, *server);
  if (earlier != nullptr) {
    RefinedRegions former = regions_;
    former.stops = *earlier;
    std::ranges::transform(windows, windows_of(former, description_, base_, *server), windows.begin(),
                           without);
  }
  Layout layout = lay_out_finer(description_, base_, resolution, std::move(windows), *server);
  layout.may_grow = !regions_.stops.empty();
  find_facts_of_cells(description_, layout, *server);
  SearchSpec& search = server->particles.search;
  search.skin = skin_within_periods(search, Neighbours::lanes_for(server->device));
  settle_variables(description_, server->variables);
  return {std::move(server), std::move(layout)};
}

void FinerLevels::follow_bodies(CalcServer& coarsest) {
  std::vector<BodyStop>& stops = regions_.stops;
  const std::vector<BodyStop> earlier = stops;
  std::set<size_t> seen;
  for (BodyStop now : earlier) {
    if (!seen.insert(now.body).second) continue;
    const Scope scope = scope_of(description_.sets[now.body], now.body);
    const auto read = [&](const char* name) {
      return coarsest.value_of(coarsest.variables[scope.qualify(name)]);
    };
    std::ranges::transform(read("hinge"), read("shift"), now.pivot.begin(), std::plus());
    const auto is_near = [&](const BodyStop& stop) {
      return stop.body == now.body && Bounds{stop.pivot, stop.pivot}.is_near(now.pivot, 3, 0.8 * stop.leeway);
    };
    if (std::ranges::none_of(earlier, is_near)) stops.push_back(now);
  }
  for (CalcServer* level = coarsest.finer; level != nullptr && stops.size() > earlier.size();
       level = level->finer)
    add_walls(*level, earlier);
}

void FinerLevels::add_walls(CalcServer& level, const std::vector<BodyStop>& earlier) const {
  const auto [scratch, layout] = lay_out_after(*level.coarser, &earlier);
  if (scratch->particles.total() == 0) return;
  spdlog::debug("Level {} gets {} more particles of walls.", level.level(), scratch->particles.total());
  std::map<size_t, std::uint32_t> first_slots;
  for (size_t set = 0; set < layout.cells.size(); ++set) {
    std::vector<std::uint64_t> numbers(layout.cells[set].size());
    for (size_t k = 0; k < numbers.size(); ++k) numbers[k] = layout.numbers[set].of(k);
    first_slots[set] = level.particles.add(set, numbers, layout.numbers[set].total());
  }
  for (const InitialValues& values : initial_fields(description_, layout, *scratch)) {
    const Variable& field = level.variables[values.field];
    if (field.storage != Variable::Storage::state || field.name == "id") continue;
    const size_t size = field.type.bytes(), offset = first_slots.at(values.set) * size;
    values.bytes ? level.device.write(field.buffer, {values.bytes.get(), values.count * size}, offset)
                 : level.device.fill(field.buffer, pack(values.uniform, field.type), values.count, offset);
  }
  level.particles.update_neighbours(level.scalars);
}

void FinerLevels::serialize(const State& state) {
  constexpr size_t width = 5;
  Numbers rows;
  for (const auto& [body, pivot, leeway] : regions_.stops)
    rows.insert(rows.end(), {static_cast<double>(body), pivot[0], pivot[1], pivot[2], leeway});
  state.serialize("stops", rows);
  regions_.stops.clear();
  for (size_t k = 0; k + width <= rows.size(); k += width) {
    if (!(rows[k] >= 0 && rows[k] < static_cast<double>(description_.sets.size())))
      state.refuse("it names a body that the case lacks, so it is damaged.");
    regions_.stops.push_back(
        {static_cast<size_t>(rows[k]), {rows[k + 1], rows[k + 2], rows[k + 3]}, rows[k + 4]});
  }
}

}  // namespace sphlume
