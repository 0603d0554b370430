// Lays the particles out, and tells the presets what the geometry is like.
#pragma once

#include "geometry/fill.hpp"
#include "scene/shapes.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

struct RefinedRegions;

/// Where a rank's cells of one set stand among those of all ranks.
class Numbering {
 public:
  /// All ranks add so many cells each, one rank after another.
  void add(size_t count, const Ranks& ranks);
  [[nodiscard]] std::uint64_t total() const { return total_; }
  [[nodiscard]] std::uint64_t of(size_t cell) const;
  /// The cells whose numbers are multiples of this.
  [[nodiscard]] std::vector<size_t> every(std::uint64_t stride) const;

 private:
  /// The first cell of each stretch, and its number.
  std::vector<std::pair<size_t, std::uint64_t>> stretches_;
  size_t own_ = 0;
  std::uint64_t total_ = 0;
};

/// The inside of a body, which has been taken out of the water round it.
struct Hollow {
  size_t set = 0;
  Shape space;
  /// Its own volume and the body's, under the surface of that water; and the water's density.
  double volume = 0, solid_volume = 0, density = 0;
};

struct Layout {
  /// This rank's, for each set in the order of the case.
  std::vector<CellSequence> cells;
  std::vector<Numbering> numbers;
  std::vector<GivenValues> given;
  /// Those of each set, and then those of all sets of a kind.
  std::vector<Shapes> shapes;
  Shapes fluids;
  ShapeUnion solids;
  std::vector<Hollow> hollows;
  /// What bodies and inlets take up at the start.
  Bounds bodies = Bounds::none();
  Bounds inlets = Bounds::none();
  /// Round the particles of the sets that are neither.
  Bounds others = Bounds::none();
  Periods periods;
  /// The axis that is most nearly against gravity, less any along a periodic axis.
  Point up{};
  /// Whether a surface cuts through any cell of fluid.
  bool has_cut_cells = false;
  /// The range of the velocities of fluids and bodies at the start, and of inlets.
  Bounds velocities;
  /// For each solid that moves: where it starts, from where it was written.
  std::map<size_t, Pose> starts;
  /// All that moving walls pass through, and the highest speed of any part of one.
  Bounds swept = Bounds::none();
  double wall_speed = 0;
  /// The poses that each moving wall goes through.
  std::map<size_t, std::vector<Pose>> courses;
  /// On a finer level: the coarsest level's layout, and where each set is to have particles.
  const Layout* base = nullptr;
  std::vector<Window> windows;
  /// Whether its walls and zones may get more during the run.
  bool may_grow = false;

  void add_cells(size_t set, CellSequence more, const Ranks& ranks);
  /// Under a thousand of a set's cells, and the same on any number of ranks.
  [[nodiscard]] std::vector<Cell> sample(size_t set, const Ranks& ranks) const;
};

/// Fills in the server's sets and counts. Unless `bodies_apart` says, it chooses the family of bodies.
Layout lay_out(const CaseDescription& description, double least_horizon, std::optional<bool> bodies_apart,
               CalcServer& server);

/// The same on a finer level, whose server has the coarsest level's facts.
Layout lay_out_finer(const CaseDescription& description, const Layout& base, const Resolution& resolution,
                     std::vector<Window> windows, CalcServer& server);

/// The same for the nodes of one set, which are all that their server has.
Layout lay_out_nodes(const CaseDescription& description, size_t set, const Periods& periods,
                     CalcServer& server);

/// The parts of that which need no particles.
void add_sets(const CaseDescription& description, Sets& sets, bool bodies_apart = false);
void read_time(const Element& time, double least_horizon, CalcServer& server);
Resolution read_resolution(const CaseDescription& description, const Periods& periods, CalcServer& server);
/// Refuses a shape that is too thin to hold any particle.
void require_particles(bool has_any, const Shape& shape, const Element& set, double spacing);

inline Family family_of(const Element& set) { return component_of(set).family(); }
/// Fills in the layout's shapes, and the cells of fluids and walls.
void fill_sets(const CaseDescription& description, const Resolution& resolution, Layout& layout,
               CalcServer& server);

/// Puts a wall's shapes where its motion starts, and gives the motion's preset its facts.
void follow_motion(const Element& wall, size_t set, Shapes& shapes, Layout& layout, CalcServer& server);
/// The highest speed of a wall's surface `velocity`.
double sliding_speed(const Element& wall, const std::vector<Cell>& cells, CalcServer& server);

/// What a formula of `r` and `t` reaches in these cells during the run.
struct Range {
  Bounds box = Bounds::none();
  double longest = 0;
};
Range sample_range(const Text& formula, const Type& type, const std::vector<Cell>& cells, CalcServer& server);

inline constexpr std::array facts_of_shapes{"volume", "centroid", "second_moment", "size", "longest_side"};
/// Offers a set's component the facts of its shapes. Returns their volume.
double measure_shapes(const Shapes& shapes, const Scope& scope, Variables& variables);
/// Gives a body's preset the facts of its shapes and of its locks. Without shapes, only the latter.
void measure_body(const Element& body, size_t set, const Shapes& shapes, Layout& layout,
                  Variables& variables);
/// Then moves its shapes to where it starts.
void place_body(const Element& body, size_t set, Shapes& shapes, Layout& layout, Variables& variables);

/// The block behind an inlet or an outlet, in which its particles stand. Its own x is the way into the flow,
/// from the opening. It is shut where one of the `walls` is in front of it. Gives the preset its facts.
Shape read_opening(const CaseDescription& description, size_t set, const Shapes& walls,
                   const Resolution& resolution, Variables& variables);
/// If this wall ends flush with an opening, the shape that carries it on along the opening's block. The two
/// would otherwise meet only at the rim, and fluid would get out between them.
std::optional<Shape> sleeve_of(const Shape& block, const Shapes& wall, const Shapes& all_walls,
                               const Resolution& resolution);
std::vector<Cell> fill_opening(const Element& opening, const Shape& block);

/// What the openings drive the flow with, during the whole run.
struct Drive {
  /// The highest speed, and the greatest difference of a pressure from the ambient one.
  double speed = 0;
  double pressure = 0;
};
/// Gives their presets the facts of their faces, and sets `case.ambient`.
Drive find_opening_facts(const CaseDescription& description, Layout& layout, CalcServer& server);

/// Nothing if it is a formula of fields or of time.
std::optional<double> constant_viscosity(const Element& set, size_t number, Variables& variables);

/// Sets the `case.` facts, and fills in the layout's velocities.
void find_facts(const CaseDescription& description, Layout& layout, CalcServer& server);

/// Those of them that differ among levels.
void find_facts_of_cells(const CaseDescription& description, const Layout& layout, CalcServer& server);

/// Reads the `Periodic` elements, and sets `case.period`.
Periods read_periods(const CaseDescription& description, Variables& variables);

/// Once the tools are known: refuses a period in which a particle could meet two images of another.
void check_periods(const CaseDescription& description, CalcServer& server);

/// Gives each probe's preset its `at`.
void place_probes(const CaseDescription& description, const Layout& layout, CalcServer& server);

/// Gives the server the surface of each element with `place="surface"`.
void place_surfaces(const CaseDescription& description, const Layout& layout, const RefinedRegions& regions,
                    CalcServer& server);

/// Checks what can be checked of the `Domain` element alone.
void read_domain(const Element& element, CalcServer& server);

/// Fills in the domain, the frame and the reach of the neighbour search.
void choose_domain(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
