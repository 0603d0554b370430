#include "scene/first_values.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstring>

#include "formula/batch_evaluator.hpp"

namespace sphlume {
namespace {

/// Each has an evaluator of its own, which takes some microseconds to make.
constexpr size_t particles_per_task = 64 * BatchEvaluator::capacity;

/// Whether all values of this size are the same, bit for bit.
bool are_all_equal(std::span<const std::byte> values, size_t size) {
  return values.empty() || std::memcmp(values.data(), values.data() + size, values.size() - size) == 0;
}

}  // namespace

/// The values of some fields, for one batch of particles at a time.
class FirstValues::Batch {
 public:
  Batch(const FirstValues& set, const std::vector<int>& fields)
      : set_(set), evaluator_(set.graph_, roots_of(set, fields)) {
    for (NodeId given = 0; given < static_cast<NodeId>(cell_numbers); ++given) {
      if (double* values = evaluator_.input(given)) of_cell_.emplace_back(given, values);
    }
    for (const FileColumn& column : set.columns_) {
      if (double* values = evaluator_.input(column.input)) of_files_.emplace_back(column.values, values);
    }
  }

  /// Takes as many of the particles [begin, end) as a batch holds, and returns how many that is.
  size_t evaluate(size_t begin, size_t end) {
    const SetParticles& particles = set_.particles_;
    count_ = 0;
    particles.cells.for_each(begin, std::min(end, begin + BatchEvaluator::capacity), [&](const Cell& cell) {
      for (const auto& [given, values] : of_cell_)
        std::memcpy(&values[count_], reinterpret_cast<const std::byte*>(&cell) + given * sizeof(double),
                    sizeof(double));
      for (const auto& [column, values] : of_files_)
        values[count_] = cell.row < 0 ? NAN : (*column)[static_cast<size_t>(cell.row)];
      ++count_;
    });
    if (double* ids = evaluator_.input(cell_numbers)) {
      for (size_t k = 0; k < count_; ++k)
        ids[k] = static_cast<double>(particles.first_id + particles.numbers.of(begin + k));
    }
    evaluator_.run(count_);
    return count_;
  }

  /// The first particle of the batch at which the field is no number, or else the size of the batch.
  [[nodiscard]] size_t first_nan(const Variable& field) const {
    size_t first = count_;
    for (const NodeId part : set_.formulas_.at(field.index).parts) {
      const std::span<const double> values = evaluator_.result(part);
      const auto found = std::ranges::find_if(values, [](double value) { return std::isnan(value); });
      if (found != values.end()) first = std::min<size_t>(first, found - values.begin());
    }
    return first;
  }

  /// How many of the field's values have to be looked at: only one, if the rest are known to be the same.
  [[nodiscard]] size_t distinct_count(const Variable& field) const {
    size_t count = 1;
    for (const NodeId part : set_.formulas_.at(field.index).parts)
      count = std::max(count, evaluator_.result(part).size());
    return count;
  }

  /// Writes the first so many of the field's values as the device holds them.
  void store(const Variable& field, size_t count, std::byte* out) const {
    const PositionFrame& frame = set_.server_.particles.search.frame;
    const bool is_position = field.is_position();
    const Type type = is_position ? Type{frame.number(), TensorRank::vector, field.type.dims} : field.type;
    std::memset(out, 0, count * field.type.bytes());
    std::array<double, BatchEvaluator::capacity> numbers{};
    for (int component = 0; component < type.components(); ++component) {
      const std::span<const double> values =
          evaluator_.result(set_.formulas_.at(field.index).parts[component]);
      for (size_t k = 0; k < values.size(); ++k)
        numbers[k] = is_position ? frame.place(values[k], component) : values[k];
      if (values.size() == 1) std::fill_n(&numbers[1], count - 1, numbers[0]);
      type.store_each(out, component, std::span(numbers).first(count));
    }
  }

 private:
  static constexpr size_t cell_numbers = sizeof(Cell) / sizeof(double);

  static std::vector<NodeId> roots_of(const FirstValues& set, const std::vector<int>& fields) {
    std::vector<NodeId> roots;
    for (const int field : fields)
      std::ranges::copy(set.formulas_.at(field).parts, std::back_inserter(roots));
    return roots;
  }

  const FirstValues& set_;
  BatchEvaluator evaluator_;
  /// The inputs that are needed, and where their values go.
  std::vector<std::pair<NodeId, double*>> of_cell_;
  std::vector<std::pair<const Numbers*, double*>> of_files_;
  size_t count_ = 0;
};

std::map<int, Numbers> FirstValues::find_uniform(const std::vector<int>& fields) const {
  // The value of the first particle, which all others are compared with. A rank may have none.
  std::map<int, Bytes> firsts;
  std::map<int, std::atomic<bool>> varies;
  Batch first(*this, fields);
  const bool has_any = particles_.cells.size() > 0;
  if (has_any) first.evaluate(0, 1);
  for (const int index : fields) {
    const Variable& field = server_.variables[index];
    varies[index] = false;
    firsts[index].resize(has_any ? field.type.bytes() : 0);
    if (has_any) first.store(field, 1, firsts[index].data());
  }

  const auto compare = [&](size_t begin, size_t end) {
    std::vector<int> open = fields;
    std::erase_if(open, [&](int index) { return varies.at(index).load(); });
    if (open.empty()) return;
    Batch batch(*this, open);
    Bytes values;
    while (begin < end) {
      const size_t count = batch.evaluate(begin, end);
      for (const int index : open) {
        const Variable& field = server_.variables[index];
        const size_t size = field.type.bytes();
        values = firsts.at(index);
        values.resize((1 + batch.distinct_count(field)) * size);
        batch.store(field, batch.distinct_count(field), &values[size]);
        // What is no number is left for `compute` to refuse.
        if (!are_all_equal(values, size) || batch.first_nan(field) < count) varies.at(index) = true;
      }
      begin += count;
    }
  };
  share_out(particles_.cells.size(), compare, particles_per_task);

  std::map<int, Numbers> uniform;
  const Ranks& ranks = server_.device.ranks;
  for (const int index : fields) {
    const Type& type = server_.variables[index].type;
    const Bytes of_ranks = ranks.join(firsts[index]);
    if (!ranks.any(varies[index]) && are_all_equal(of_ranks, type.bytes()))
      uniform[index] = unpack(of_ranks.data(), type);
  }
  return uniform;
}

std::map<int, LargeArray<std::byte>> FirstValues::compute(const std::vector<int>& fields) const {
  std::map<int, LargeArray<std::byte>> arrays;
  for (const int index : fields)
    arrays[index] =
        allocate_large<std::byte>(particles_.cells.size() * server_.variables[index].type.bytes());
  const auto fill = [&](size_t begin, size_t end) {
    Batch batch(*this, fields);
    while (begin < end) {
      const size_t count = batch.evaluate(begin, end);
      // The first particle at which any field is no number, and the first such field.
      std::pair fault(count, 0);
      for (const auto& [index, array] : arrays) {
        const Variable& field = server_.variables[index];
        fault = std::min(fault, {batch.first_nan(field), index});
        batch.store(field, count, &array[begin * field.type.bytes()]);
      }
      if (fault.first < count) refuse(server_.variables[fault.second], begin + fault.first);
      begin += count;
    }
  };
  share_out(particles_.cells.size(), fill, particles_per_task);
  return arrays;
}

void FirstValues::refuse(const Variable& field, size_t position) const {
  throw CaseError(
      field.is_users ? field.where : server_.particles.sets.all()[particles_.set].where,
      fmt::format("'{}' starts as no number at {}. Look for 0 / 0, or the root or "
                  "logarithm of a negative number.",
                  field.name, to_string(particles_.cells[position].centre, server_.variables.dims())));
}

}  // namespace sphlume
