// `surface-loads`: the loads on a solid, on a mesh of its surface.
#include <fmt/format.h>

#include <utility>

#include "io/schedule.hpp"
#include "io/tool_series.hpp"
#include "tools/load_files.hpp"
#include "tools/registry.hpp"
#include "tools/solid_sampler.hpp"

namespace sphlume {
namespace {

/// A mesh that leaves out more of the load is that of a part, whose resultant the particles cannot tell.
constexpr double most_left_out = 0.05;

class SurfaceLoads : public SolidSampler {
 public:
  SurfaceLoads(const Declaration& declaration, CalcServer& server)
      : SolidSampler(declaration, server),
        stem_(declaration.element.find("label").value_or(declaration.element.at("on")).value + ".loads"),
        series_({stem_, declaration.element.where}, {"vtp", "csv"}, server.files),
        due_{server.variables.positive(declaration.element, "interval", declaration.scope)},
        balances_(declaration.element.choice("balance", {"true", "false"}) == "true"),
        has_heat_(server.variables.number(declaration.element.at("has_heat"), declaration.scope) != 0) {
    if (server.variables.is_validating) return;
    if (!server.surfaces.contains(declaration.scope.qualify("")))
      throw CaseError(declaration.element.where, R"(this tool is for a component with place="surface".)");
    surface_ = server.surfaces.at(declaration.scope.qualify(""));
  }

  [[nodiscard]] bool is_due(double t, bool is_last) const override {
    return t > due_.last && (is_last || due_.is_due(t));
  }

  void prepare(CalcServer& server) override {
    SolidSampler::prepare(server);
    const SearchSpec& search = server.particles.search;
    if (server.device.ranks.is_first()) transfer_.emplace(surface_, search.spacing, search.support);
  }

  void run(CalcServer& server) override {
    due_.last = server.clock.t;
    const Pose pose = pose_now(server);
    SolidSample sample{Numbers(surface_->pieces.size())};
    add_to(sample, *surface_, pose, server);
    for (CalcServer* level = server.finer; level != nullptr; level = level->finer)
      dynamic_cast<SolidSampler&>(level->ready_sampler(name)).add_to(sample, *surface_, pose, *level);
    if (transfer_) write(*transfer_, sample.particles, sample.pressures, pose, server);
  }

  void serialize(const State& tools_state, CalcServer& server) override {
    const State state = tools_state.top().at("samplers").at(stem_);
    state.serialize("last", due_.last);
    if (server.device.ranks.is_first()) series_.serialize(state);
  }

 private:
  static std::vector<Point> images(const Pose& pose, const SearchSpec& search) {
    const PositionFrame& frame = search.frame;
    std::vector<Point> shifts(1);
    for (int axis = 0; axis < search.dims; ++axis) {
      if (frame.period[axis] == 0) continue;
      const Point period = scaled(pose.inverse().axes[axis], frame.period[axis] * frame.quantum);
      for (const Point& shift : std::vector(shifts))
        shifts.insert(shifts.end(), {along(shift, period, -1), along(shift, period, 1)});
    }
    return shifts;
  }

  void write(const LoadTransfer& transfer, const std::vector<ParticleLoad>& particles,
             const Numbers& pressures, const Pose& pose, CalcServer& server) {
    const TransferredLoads loads = transfer.spread(particles, images(pose, server.particles.search));
    std::vector<Point> forces = loads.forces;
    for (size_t k = 0; k < forces.size(); ++k)
      forces[k] = along(forces[k], surface_->pieces[k].normal, -pressures[k] * surface_->pieces[k].area);
    const bool is_whole = loads.left_out <= most_left_out;
    if (!is_whole && surface_->is_own && !std::exchange(has_warned_, true)) {
      server.warn(
          "case",
          fmt::format("{}: {:.0f} % of the load on '{}' is on no face of its mesh, as the outside of "
                      "a hollow shape is not. Put a <Mesh> of all that is wet into this element.",
                      to_string(where), 100 * loads.left_out, server.particles.sets.all()[set()].name));
    }
    const LoadFrame frame(
        *surface_, server.variables.dims(), pose, forces,
        is_whole && balances_ ? transfer.balance(forces, loads) : std::vector<Point>(forces.size()),
        has_heat_ ? loads.heat : Numbers());
    const double t = server.clock.t;
    series_.add(t, [&](const std::vector<std::filesystem::path>& paths) {
      frame.write_mesh(paths[0], t, server.variables["u"].type.number);
      frame.write_table(paths[1], t);
    });
  }

  std::string stem_;
  ToolSeries series_;
  Schedule due_;
  bool balances_, has_heat_;
  std::shared_ptr<const SampledSurface> surface_;
  /// On the first rank.
  std::optional<LoadTransfer> transfer_;
  bool has_warned_ = false;
};

}  // namespace

ToolType surface_loads_type() {
  std::vector<Attribute> attributes{
      {"on", "names", "The solid whose loads are written", true},
      {"label", "text", "The prefix of the file names. Default: the solid's name"},
      {"interval", "number", "The output interval", true},
      {"place", "value", "The current position of `point` on the moving solid, as a formula", true},
      {"pressure", "value", "The pressure at `point`, as a formula", true},
      {"share", "value",
       "The weight of this level's pressure in the sum over [refinement levels](refinement.md), as a formula",
       true},
      {"normal", "name", "A field with the normal towards the front of each solid particle, or 0", true},
      {"total", "value",
       "The total load on each solid particle. The nodal forces are corrected to have the same resultant",
       true},
      {"balance", "flag",
       "Whether the nodal forces are corrected to match `total`, instead of being left as sampled. Default: "
       "`true`"},
      {"front", "value",
       "The part of a particle's load that `pressure` leaves out, which is spread over the surface at its "
       "front",
       true},
      {"back", "value",
       "The part of a particle's load that `pressure` leaves out, which is spread over the surface at its "
       "back",
       true},
      {"heat", "value",
       "A vector field with the heat flow into each solid particle: x at its front, and y at its back", true},
      {"has_heat", "value", "A constant. Unless it is 0, the meshes include `heat` as a heat flux", true}};
  std::ranges::copy(PointSampler::attributes(), std::back_inserter(attributes));
  return {
      .name = "surface-loads",
      .summary =
          "Writes the loads on a solid's surface, as a time series of meshes and of tables. It implements "
          "[`Loads`](loads.md), and needs `run=\"probes\"` in a component with `place=\"surface\"`. It "
          "samples the fluid in front of each small patch of the surface, and sets these variables of the "
          "component for its formulas: `point`, the patch's position before any motion; `wetness`, the "
          "fluid's volume fraction there; `mean_NAME`, the mean of each field; and `moment_NAME`, the mean "
          "of a scalar field times the vector from the patch to the particle.",
      .attributes = attributes,
      .make = construct_by_level<SurfaceLoads, SolidSampler>};
}

}  // namespace sphlume
