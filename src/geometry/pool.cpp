// The water that solids hold up to a level, found by flooding a lattice.
#include <map>
#include <queue>
#include <span>

#include "geometry/fill.hpp"

namespace sphlume {

namespace {

class Pool {
 public:
  Pool(const Bounds& box, Shapes solids, const std::vector<Cell>& plates, double spacing)
      : solids_(std::move(solids)),
        spacing_(spacing),
        lattice_(Lattice::fit(box, solids_.front().dims(), spacing, 1)),
        near_(lattice_.steps(2)) {
    // A margin on all faces but the top, by which any leak reaches the first cell.
    for (int face = 0; face < 2 * lattice_.dims - 1; ++face) lattice_.extend(face / 2, face % 2, 3);
    states_.resize(lattice_.size());
    for (size_t k = 0; k < states_.size(); ++k) {
      if (sphlume::contains(solids_, lattice_.centre(lattice_.index(k)))) states_[k] = State::blocked;
    }
    for (const Cell& plate : plates) {
      for_each_near(lattice_.cell_of(plate.centre), [&](const Index& cell, size_t number) {
        const double distance = norm(between(plate.centre, lattice_.centre(cell)));
        if (distance < 1.25 * spacing) states_[number] = State::blocked;
        if (distance < 2 * spacing) plates_[number].push_back(plate);
      });
    }
  }

  /// Returns whether any water stays.
  bool flood(const std::optional<Point>& seed) {
    spread(0, State::dry);
    if (const auto start = seed ? open_cell_at(*seed) : std::nullopt) spread(*start, State::wet);
    std::ranges::replace(states_, State::open, seed ? State::dry : State::wet);
    reach_up_to_plates();
    if (!seed) wet_pockets();
    for (size_t k = 0; k < states_.size(); ++k) {
      if (states_[k] == State::blocked) states_[k] = shore_of(lattice_.index(k));
    }
    return std::ranges::find(states_, State::wet) != states_.end();
  }

  /// Instead of `flood`: always wets the lowest cell that the water has reached, until it is under all
  /// solids. This is the priority flood of hydrology.
  std::optional<Spill> spill_from(const Point& seed) {
    const std::optional<size_t> start = open_cell_at(seed);
    if (!start) return std::nullopt;
    const int vertical = lattice_.dims - 1;
    const size_t per_layer = lattice_.size() / lattice_.cells[vertical];
    // By layer, and within one in the order in which they were reached.
    using Reached = std::array<size_t, 3>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> front;
    front.push({*start / per_layer, 0, *start});
    states_[*start] = State::wet;
    Spill spill{.edge = seed};
    size_t reached = 0;
    size_t wetted = 0;
    size_t risen_to = 0;
    for (size_t last_layer = SIZE_MAX; !front.empty(); ++wetted) {
      const auto [layer, order, number] = front.top();
      front.pop();
      if (layer == 0) return spill;
      const Index cell = lattice_.index(number);
      if (layer > std::exchange(last_layer, layer)) risen_to = std::max(risen_to, layer);
      if (states_[number - per_layer] == State::blocked) {
        spill.edge = lattice_.centre(cell);
        if (layer == risen_to)
          spill = {spill.edge, static_cast<double>(wetted) * lattice_.cell_volume(), spill.edge};
      }
      for (int face = 1; face <= 2 * lattice_.dims; ++face) {
        const Index next = beside(cell, near_[face]);
        if (!lattice_.has(next) || states_[lattice_.number(next)] != State::open) continue;
        states_[lattice_.number(next)] = State::wet;
        front.push({static_cast<size_t>(next[vertical]), ++reached, lattice_.number(next)});
      }
    }
    return std::nullopt;
  }

  /// It may say yes to a point in a solid.
  [[nodiscard]] bool contains(const Point& point) const {
    const Index home = lattice_.cell_of(point);
    const State state = states_[lattice_.number(home)];
    if (state != State::divided && !plates_.contains(lattice_.number(home)))
      return state == State::wet || state == State::shore;
    return !sphlume::contains(solids_, point) && std::ranges::any_of(near_, [&](const Index& step) {
      return sees(point, beside(home, step), State::wet);
    });
  }

  /// Each face is where the water ends, so that a box gets the lattice that it would have if it were written.
  [[nodiscard]] Bounds bounds() const {
    const Inside wet = [&](const Point& at) { return contains(at) && !sphlume::contains(solids_, at); };
    Bounds all = Bounds::none();
    for (size_t k = 0; k < states_.size(); ++k) {
      if (states_[k] != State::wet) continue;
      const Index cell = lattice_.index(k);
      for (int face = 1; face <= 2 * lattice_.dims; ++face) {
        const Index next = beside(cell, near_[face]);
        if (!lattice_.has(next) || states_[lattice_.number(next)] == State::wet) continue;
        const Point from = lattice_.centre(cell);
        const Point way = between(from, lattice_.centre(next));
        const Point end =
            along(from, way, find_crossing(wet, from, way, wet(lattice_.centre(next)) ? 2.5 : 1, 40));
        all.include({end, end});
      }
    }
    all.max[lattice_.dims - 1] = lattice_.box.max[lattice_.dims - 1];
    return all;
  }

 private:
  /// A blocked cell ends up as a shore if only water is near, and as divided if dry space is near too.
  enum class State : std::uint8_t { open, blocked, dry, wet, shore, divided };

  template <class Visit>
  void for_each_near(const Index& cell, Visit visit) const {
    for (const Index& step : near_) {
      if (const Index other = beside(cell, step); lattice_.has(other)) visit(other, lattice_.number(other));
    }
  }

  [[nodiscard]] std::optional<size_t> open_cell_at(const Point& point) const {
    const Index home = lattice_.cell_of(point);
    const auto found = std::ranges::find_if(
        near_, [&](const Index& step) { return sees(point, beside(home, step), State::open); });
    return found == near_.end() ? std::nullopt : std::optional(lattice_.number(beside(home, *found)));
  }

  void spread(size_t start, State state) {
    states_[start] = state;
    for (std::vector<size_t> pending{start}; !pending.empty();) {
      const Index cell = lattice_.index(pending.back());
      pending.pop_back();
      for (int face = 1; face <= 2 * lattice_.dims; ++face) {
        const Index next = beside(cell, near_[face]);
        if (!lattice_.has(next) || states_[lattice_.number(next)] != State::open) continue;
        states_[pending.emplace_back(lattice_.number(next))] = state;
      }
    }
  }

  /// The flood keeps clear of plates, so that it cannot slip through one. From there water and dry space
  /// both go on, a cell at a time and by clear ways only, into the sharpest corners.
  void reach_up_to_plates() {
    for (bool has_grown = true; has_grown;) {
      std::map<size_t, State> reached;
      for (const auto& [number, plates] : plates_) {
        const Index cell = lattice_.index(number);
        if (states_[number] != State::blocked || sphlume::contains(solids_, lattice_.centre(cell))) continue;
        for (const State state : {State::dry, State::wet}) {
          const auto is_seen = [&](const Index& step) {
            return sees(lattice_.centre(cell), beside(cell, step), state);
          };
          if (std::ranges::any_of(std::span(near_).subspan(1, 2 * static_cast<size_t>(lattice_.dims)),
                                  is_seen))
            reached.emplace(number, state);
        }
      }
      for (const auto& [number, state] : reached) states_[number] = state;
      has_grown = !reached.empty();
    }
  }

  /// A narrow space between plates has no cell that is clear of them, and so the flood has not started there.
  void wet_pockets() {
    for (const auto& [number, plates] : plates_) {
      const Index cell = lattice_.index(number);
      const Point centre = lattice_.centre(cell);
      if (states_[number] != State::blocked || sphlume::contains(solids_, centre)) continue;
      const auto leads_out = [&](const Index& step) { return sees(centre, beside(cell, step), State::dry); };
      if (std::ranges::none_of(near_, leads_out)) states_[number] = State::wet;
    }
  }

  [[nodiscard]] State shore_of(const Index& cell) const {
    bool wet = false;
    bool dry = false;
    for_each_near(cell, [&](const Index& /*other*/, size_t number) {
      wet = wet || states_[number] == State::wet;
      dry = dry || states_[number] == State::dry;
    });
    return !wet ? State::blocked : dry ? State::divided : State::shore;
  }

  /// Whether the cell is in this state, and the way from the point to its centre is clear.
  [[nodiscard]] bool sees(const Point& from, const Index& cell, State state) const {
    if (!lattice_.has(cell) || states_[lattice_.number(cell)] != state) return false;
    const Point way = between(from, lattice_.centre(cell));
    const auto is_crossed = [&](const Cell& plate) {
      const double part = dot(between(from, plate.centre), plate.normal) / dot(way, plate.normal);
      return part > 0 && part < 1 && norm(between(plate.centre, along(from, way, part))) < 0.9 * spacing_;
    };
    for (const Index& end : {lattice_.cell_of(from), cell}) {
      const auto plates = plates_.find(lattice_.number(end));
      if (plates != plates_.end() && std::ranges::any_of(plates->second, is_crossed)) return false;
    }
    return std::ranges::none_of(std::array{0.25, 0.5, 0.75}, [&](double part) {
      return sphlume::contains(solids_, along(from, way, part));
    });
  }

  Shapes solids_;
  double spacing_;
  Lattice lattice_;
  std::vector<Index> near_;
  std::vector<State> states_;
  std::map<size_t, std::vector<Cell>> plates_;  ///< those near each cell
};

/// There is none if no solid reaches below the level.
std::shared_ptr<Pool> pool_up_to(double level, const Shapes& solids, const std::vector<Cell>& plates,
                                 double spacing) {
  if (solids.empty()) return nullptr;
  const int vertical = solids.front().dims() - 1;
  Bounds box = bounds_of(solids);
  box.max[vertical] = std::min(level, box.max[vertical] + 3 * spacing);
  return box.side(vertical) > 0 ? std::make_shared<Pool>(box, solids, plates, spacing) : nullptr;
}

}  // namespace

std::optional<Spill> find_spill(double level, const Point& seed, const Shapes& solids,
                                const std::vector<Cell>& plates, double spacing) {
  const std::shared_ptr<Pool> pool = pool_up_to(level, solids, plates, spacing);
  return pool ? pool->spill_from(seed) : std::nullopt;
}

std::optional<Shape> find_pool(double level, const std::optional<Point>& seed, const Shapes& solids,
                               const std::vector<Cell>& plates, double spacing) {
  const std::shared_ptr<Pool> pool = pool_up_to(level, solids, plates, spacing);
  if (!pool || !pool->flood(seed)) return std::nullopt;
  const int dims = solids.front().dims();
  return Shape{.lattice = Lattice::fit(pool->bounds(), dims, spacing),
               .inside = [pool](const Point& at) { return pool->contains(at); },
               .level = level};
}

}  // namespace sphlume
