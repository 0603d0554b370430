// A run of formula tools that are done together, in one pass over the particles.
#pragma once

#include "codegen/kernels.hpp"
#include "codegen/row_kernels.hpp"
#include "codegen/sweeps.hpp"

namespace sphlume {

/// Compiles kernels that use what `formulas.cl` defines.
Program build_on_formulas(const std::string& source, CalcServer& server,
                          const std::map<std::string, std::string>& kernels = {});

/// The generated kernels of a case. They are built together, because each program costs a compiler's start.
class GeneratedProgram {
 public:
  /// Whether its kernels have the numbers of the case compiled in.
  bool has_numbers = false;

  /// Returns the name that the kernel gets. That follows from its text, so equal kernels are compiled once.
  std::string add(const std::string& kernel);
  void build(CalcServer& server);
  [[nodiscard]] std::string source() const;
  [[nodiscard]] Kernel kernel(const std::string& name) const { return program_.at(name); }

 private:
  /// Their texts, by their names.
  std::map<std::string, std::string> kernels_;
  Program program_;
};

/// One use of a generated kernel.
struct KernelCall {
  /// Empty for a kernel that is not needed.
  std::string name;
  GivenParameters given;

  [[nodiscard]] bool empty() const { return name.empty(); }
};

class Launch : public Tool {
 public:
  explicit Launch(std::vector<FormulaTool> tools) : tools_(std::move(tools)) {}

  [[nodiscard]] std::span<const FormulaTool> formulas() const override { return tools_; }
  [[nodiscard]] const Trace& traced() const { return trace_; }
  /// For each array of records that its sweep needs, the families that have one in it.
  [[nodiscard]] const std::vector<FamilySpan>& records() const { return records_; }

  /// Once constants and uniform fields are known. From then on `access` gives just the loads and stores
  /// that are left.
  void trace(CalcServer& server);
  /// Once all storage is known, and before the program is built. A scratch field is stored only if a later
  /// tool of the phase reads it.
  void generate(CalcServer& server, const Touched& read_later,
                const std::shared_ptr<GeneratedProgram>& program);

  [[nodiscard]] Access access() const override;
  void prepare(CalcServer& server) override;
  void run(CalcServer& server) override;

 private:
  [[nodiscard]] Access traced_access(const Sets& sets) const;
  KernelCall write_kernel(CalcServer& server, const std::string& parameters,
                          const std::function<void(KernelWriter&)>& body, const std::string& group = "GROUP");
  void generate_for_particles(CalcServer& server);
  void generate_for_rows(size_t table, CalcServer& server);
  void enqueue_for_rows(CalcServer& server, bool rehearsal);
  void bind_relation(Kernel& kernel, CalcServer& server) const;
  /// Puts the first so many partial totals of every rank one after another.
  void gather_partials(CalcServer& server, size_t count);
  /// A rehearsal has no particles and changes nothing.
  void enqueue(CalcServer& server, bool rehearsal);
  /// These return the number of partial totals that they leave.
  std::uint32_t enqueue_sweep(CalcServer& server, bool rehearsal);
  std::uint32_t enqueue_loop(CalcServer& server, bool rehearsal);
  /// Adds so many up into one for each group.
  std::uint32_t sum_partials(CalcServer& server, std::uint32_t partials, std::uint32_t groups,
                             bool rehearsal);
  void reserve_partials(CalcServer& server, size_t groups);
  Kernel bind(const KernelCall& call, CalcServer& server, const FamilyStarts& starts, std::uint32_t place,
              bool rehearsal);

  std::vector<FormulaTool> tools_;
  Trace trace_;
  std::optional<Access> traced_access_;
  std::vector<int> fields_;
  /// What it reads of neighbours.
  std::set<FamilyField> of_ghosts_;
  std::vector<FamilySpan> records_;
  SweepShape shape_;
  std::shared_ptr<GeneratedProgram> program_;
  KernelCall packing_, sweep_, loop_, summing_, closing_;
  /// Its sweep or loop does the closing too.
  bool closes_itself_ = false;
  Buffer partials_, sums_;
  /// If its tools are a table's.
  struct {
    std::uint32_t count = 0;
    /// The groups that share a row's particles.
    std::uint32_t parts = 0;
    RowRelation relation;
    Buffer own_sets;
  } rows_;
};

}  // namespace sphlume
