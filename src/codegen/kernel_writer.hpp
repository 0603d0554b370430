// The pieces of OpenCL C that all kernels of one launch have in common.
#pragma once

#include <fmt/format.h>

#include "codegen/emit.hpp"
#include "codegen/records.hpp"

namespace sphlume {

/// The parameters for so many arrays of records, each after a comma.
std::string record_parameters(int records, const char* qualifier);

/// A kernel's parameters, as it takes them: by value, or in a buffer.
struct GivenParameters {
  Bytes bytes;
  Buffer buffer;
  /// For the kernel of a table, those of each row.
  Buffer rows;
};

/// Binds COMMON_PARAMETERS, the given ones, and then the fields' buffers. The caller tells the block which
/// scalars the kernel writes.
void bind_formula_kernel(Kernel& kernel, const GivenParameters& given, CalcServer& server,
                         const FamilyStarts& starts, const Buffer& partials, std::uint32_t place,
                         const std::vector<int>& fields);

/// Writes one kernel. In its code the particle is `i`, its neighbour `j`, its sums `s0`, `s1`..., and the
/// work-item's share of the totals `t0`, `t1`...
class KernelWriter : public KernelText {
 public:
  /// `fields` are the variables whose buffers the kernel takes, after COMMON_PARAMETERS.
  KernelWriter(const Trace& traced, Variables& variables, const std::vector<int>& fields,
               const std::string& more_parameters, const std::string& group_size = "GROUP");

  const Trace& trace;
  /// The work-items in a group.
  const std::string group;
  /// What its work-items add up.
  std::vector<Op> totals;

  /// Makes it a kernel for the rows of a table, which takes ROW_PARAMETERS and has the variable `row`.
  void set_table(size_t table);

  /// The name of the buffer of `r`, if that is among the fields.
  [[nodiscard]] std::string positions() const { return buffer_of(variables_["r"]); }

  /// Whether the section is for the particle in this slot.
  std::string is_member(const Section& section, const std::string& slot);

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    code += fmt::format(pattern, std::forward<Arguments>(arguments)...) + "\n";
  }
  /// The code so far as the definition of a macro. What follows starts afresh.
  std::string take_as_macro(const std::string& name);

  /// Once all code is written. It declares the types GIVEN and ROW, and defines GIVEN_PARAMETER and `given`.
  [[nodiscard]] std::string declare_parameters(const Device& device) const;
  [[nodiscard]] GivenParameters upload_parameters(Device& device) const;
  /// The whole kernel, with NAME where its name goes.
  [[nodiscard]] std::string finish(const Device& device) const {
    return declare_parameters(device) + code + "}\n#undef GIVEN_PARAMETER\n#undef given\n";
  }

  /// An emitter of scalar code that loads inputs from memory. `sum` is the pattern of a finished sum's name.
  Emitter emitter(const std::string& sum = "s{}");

  /// Declares `origin0` and so on: the slot whose record is the first in each array.
  void declare_record_origins(const std::vector<FamilySpan>& spans);
  /// Computes what the layout holds for the particle j, and stores it. `record` is the pattern of a record's
  /// place.
  void pack(Emitter particle, const RecordLayout& layout, const std::string& record);
  /// Gives the emitter the packed values.
  void unpack(Emitter& emitter, const RecordLayout& layout, const std::string& record, Loops loops);

  void start_sums(const Section& section, int lanes);
  /// A term also needs j to be a neighbour from the list, and most need it to be another particle than i.
  void add_pair_terms(Emitter& emitter, const Section& section, int other_family,
                      const std::string& is_listed, const std::string& is_other);
  void scale_sums(Emitter& emitter, const Section& section);
  /// The stores of a particle, and its terms of the totals.
  void finish_particle(Emitter& emitter, const Section& section);
  void store(Emitter& emitter, const std::vector<Store>& stores);

  void start_totals();
  /// Leaves the group's totals in its first work-item.
  void reduce_totals();
  void save_totals();
  static const char* start_of(Op op);
  static const char* total_combiner(Op op);

 private:
  [[nodiscard]] bool takes_by_value(const Device& device) const;
  [[nodiscard]] std::string buffer_of(const Variable& field) const;
  std::string place_of(const Variable& variable, int component, const char* slot);
  std::string load(NodeId id, const std::string& sum);
  std::string offset_of(const Variable& scalar);
  std::string row_constant(NodeId id);

  Variables& variables_;
  std::vector<int> fields_;
  std::optional<size_t> table_;
  size_t row_count_ = 0;
  ParameterBlock of_rows_;
  /// The parameters that hold the offsets of scalars.
  std::map<int, std::string> offsets_;
};

}  // namespace sphlume
