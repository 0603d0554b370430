// Run-length encoded cells, against a plain list of them.
#include <gtest/gtest.h>

#include <random>

#include "geometry/cell_sequence.hpp"

namespace sphlume {
namespace {

/// A turned lattice with gaps and cut cells at random.
struct RandomCells : testing::Test {
  RandomCells() {
    std::mt19937 random(1);
    for (size_t number = 0; number < shape.lattice.size(); ++number) {
      if (random() % 5 == 0) continue;
      Piece piece{shape.lattice.index(number)};
      piece.centroid = shape.pose.to_world(shape.lattice.centre(piece.index));
      if (random() % 5 == 0) piece = {piece.index, along(piece.centroid, {1, 2, 3}, 0.001), 0.7};
      cells.push_back(piece);
      plain.push_back({.centre = piece.centroid, .volume = piece.fraction * shape.cell_volume()});
      numbers.push_back(number);
    }
  }

  void expect_plain(const CellSequence& sequence) const {
    const std::vector<Cell> listed = sequence.to_vector();
    ASSERT_EQ(listed.size(), plain.size());
    for (size_t k = 0; k < plain.size(); ++k) {
      for (const Cell& cell : {listed[k], sequence[k]})
        ASSERT_EQ(std::tie(cell.centre, cell.volume), std::tie(plain[k].centre, plain[k].volume)) << k;
    }
  }

  Shape shape{.lattice = Lattice::fit({{0.1, 0.2, 0.3}, {4, 3, 3}}, 3, 0.1),
              .pose = Pose::moved({0, 0, 1}, {}, 0.3, {1, 0, 0})};
  FluidCells cells{shape};
  std::vector<Cell> plain;
  std::vector<size_t> numbers;
};

TEST_F(RandomCells, AreFoundByTheirPlaceInTheLattice) {
  for (size_t number = 0; number < shape.lattice.size(); ++number) {
    const size_t before = std::ranges::lower_bound(numbers, number) - numbers.begin();
    ASSERT_EQ(cells.count_before(number), before);
    ASSERT_EQ(cells.find(shape.lattice.index(number)),
              std::ranges::binary_search(numbers, number) ? std::optional(before) : std::nullopt);
  }
  EXPECT_FALSE(cells.find({-1, 1, 0}));
}

TEST_F(RandomCells, MayBeChangedInTheMiddleOfARun) {
  std::map<size_t, Cell> changed;
  for (size_t k = 0; k < plain.size(); k += 1 + k * k % 7)
    changed[k] = plain[k] = {.centre = {static_cast<double>(k), 0, 0}, .volume = 2};
  cells.replace(changed);
  cells.add_to_each_volume(0.25);
  for (Cell& cell : plain) cell.volume += 0.25;
  expect_plain(CellSequence(std::move(cells)));
}

TEST_F(RandomCells, KeepSomeRowsAndJoinOtherCells) {
  const size_t begin = cells.count_before(3 * shape.lattice.cells[0]);
  const size_t end = cells.count_before(700 * shape.lattice.cells[0]);
  cells.keep(begin, end);
  plain = std::vector(plain.data() + begin, plain.data() + end);
  const std::vector<Cell> more{{.volume = 5}, {.volume = 6}};
  CellSequence sequence(more);
  sequence.append(CellSequence(std::move(cells)));
  sequence.append(CellSequence(more));
  plain.insert(plain.begin(), more.begin(), more.end());
  plain.insert(plain.end(), more.begin(), more.end());
  expect_plain(sequence);
}

}  // namespace
}  // namespace sphlume
