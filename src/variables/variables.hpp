// The named, typed values of a case: scalars, a value for each particle, and plain arrays.
#pragma once

#include <deque>
#include <functional>
#include <set>

#include "case/description.hpp"
#include "device/device.hpp"
#include "formula/graph.hpp"
#include "formula/syntax.hpp"

namespace sphlume {

/// A formula, with the scope that its names are in.
struct ScopedFormula {
  std::shared_ptr<const Expr> expr;
  Scope scope;
};

struct Variable {
  /// A "scalar" is one value, of any type.
  enum class Extent { scalar, field, array };
  enum class Storage {
    constant,  ///< a scalar that no tool writes, which kernels get as a parameter
    clock,     ///< a scalar that the host keeps, and passes to each launch
    block,     ///< a scalar in the device's block of them
    cells,     ///< a table's column, whose cells are in that block
    none,      ///< a field that is uniform over each set, or lives only within one launch
    scratch,   ///< a field that each pass writes before it reads: not sorted, and its buffer is shared
    state,     ///< a field that is sorted with the particles, or an array
  };

  /// What a field has to stay, or the run fails.
  enum class Watch { none, number, finite };

  std::string name;
  Type type;
  Extent extent = Extent::scalar;
  Location where;
  int index = -1;
  bool read_only = false;
  /// A scalar that every formula takes as its number.
  bool is_constant = false;
  /// One whose value the engine finds.
  bool is_fact = false;
  bool is_rate = false;
  bool is_users = false;
  bool is_models = false;
  /// A field of the model that only the set-up phase uses, and that has no storage after it.
  bool ends_with_set_up = false;
  /// A scalar whose value comes from the particles, until they are made; or one whose formula is wrong.
  bool is_unknown = false;
  std::optional<ScopedFormula> formula;  ///< its value at the start
  /// A scalar that may follow its formula through the run; and one that does, as that depends on the time.
  /// The formula is then put in wherever the scalar is read.
  bool may_vary = false, varies = false;
  Watch watch = Watch::none;
  /// Where there are levels of spacing: the variable that it takes its value from on the next coarser level,
  /// and on the next finer.
  std::optional<int> from_coarser, from_finer;
  /// Of a solid with nodes: that which its particles take from those, and that which the nodes add up.
  std::optional<int> from_nodes, from_particles;

  /// Of a table's column: the table's number, and for each row the scalar that is its cell. Of a cell: its
  /// column.
  std::optional<size_t> table;
  std::vector<int> cells;
  std::optional<int> column;

  Storage storage = Storage::constant;
  Numbers value;             ///< a scalar's at the start; empty until it has been worked out
  std::uint32_t offset = 0;  ///< of a scalar in the block
  std::uint32_t length = 0;  ///< of an array
  Buffer buffer;
  /// For each set, a field's value if that is the same throughout the set and never changes.
  std::vector<std::optional<Numbers>> uniform;
  /// For each set, what a new particle starts with: the set's first value if that was uniform, and else 0.
  std::vector<Numbers> at_birth;
  /// For each family, a state field's value if it is that throughout, and no tool looks for it in the buffer.
  /// Those slots are neither sorted nor sent, and hold nothing of use until `ParticleStore::whole`.
  std::array<std::optional<Numbers>, family_count> idle;
  /// If it is idle in all other families, its buffer may hold just the slots of these, from the first on.
  std::optional<FamilySpan> home;
  /// There a 3D vector has no padding.
  [[nodiscard]] bool is_packed() const { return home && type.rank == TensorRank::vector && type.dims == 3; }
  [[nodiscard]] size_t stored_bytes() const { return is_packed() ? type.bytes() / 4 * 3 : type.bytes(); }

  /// The different entries of `uniform`, in the order of the sets, each with the sets that have it.
  using UniformValues = std::vector<std::pair<std::optional<Numbers>, SetMask>>;
  [[nodiscard]] UniformValues uniform_values() const;

  [[nodiscard]] bool is_field() const { return extent == Extent::field; }
  [[nodiscard]] bool is_scalar() const { return extent == Extent::scalar; }
  /// Positions are stored as integers: see PositionFrame.
  [[nodiscard]] bool is_position() const { return is_field() && name == "r"; }
  /// By a tool that takes it whole. Only formulas can remove particles.
  [[nodiscard]] bool is_writable() const { return !read_only && name != "particle.remove"; }
  /// Whether it has one value on all levels, which the coarsest works out.
  [[nodiscard]] bool is_inherited() const { return is_scalar() && from_coarser == index; }
  /// Whether it is one of the engine's measures of time.
  [[nodiscard]] bool is_time() const {
    return name == "t" || name == "iter" || name == "dt" || name == "step.time_left";
  }
  [[nodiscard]] Kind kind() const { return type.is_integer() ? Kind::integer : Kind::real; }
};

struct Function {
  std::vector<std::string> parameters;
  ScopedFormula body;
  std::optional<Type> type;  ///< What the body must give.
  /// In place of a body: a curve, which may be made at the first call; or a number.
  mutable std::shared_ptr<Curve> curve;
  std::function<Spline()> make_curve;
  std::function<double()> make_number;
  /// Or values on a grid, for a function of a point.
  std::shared_ptr<Sampled> sampled;
};

class Variables {
 public:
  /// In double precision, whatever is declared as float is double.
  explicit Variables(int dims, bool is_double = false) : dims_(dims), is_double_(is_double) {}

  [[nodiscard]] int dims() const { return dims_; }
  [[nodiscard]] bool is_double() const { return is_double_; }

  /// Whether the case is only being checked, with no particles. What needs them then throws Unknown.
  bool is_validating = false;

  /// How often the case's spacing is halved for these variables, and at most.
  int level = 0;
  int finest_level() { return static_cast<int>(initial((*this)["case.finest_level"]).front()); }

  std::vector<Table> tables;
  /// What a column stands for in a row of a table, which is the column's own or one that is linked to that.
  Variable& cell(const Variable& column, size_t table, size_t row);

  /// A component is read for each of its elements, and each of its formulas is parsed once.
  std::shared_ptr<const Expr> parse(const Text& formula);

  /// Refuses a name that is taken.
  Variable& declare(Variable variable);
  /// Takes any name, and the place of whatever has it.
  Variable& redeclare(Variable variable);
  /// Gives a scalar the value that the engine has found for it.
  void set_fact(const std::string& name, const Numbers& value);
  /// Gives a fact the value that it had in an earlier run, which `set_fact` then leaves as it is.
  void recall_fact(const std::string& name, const Numbers& value);
  /// As `set_fact`, if the component of this scope has asked for it, by declaring a fact of the name.
  void offer_fact(const Scope& scope, const std::string& name, const Numbers& value);
  [[nodiscard]] bool wants_fact(const Scope& scope, const std::string& name) const;
  /// A name whose declaration has a mistake. Whatever uses it is not checked.
  void give_up_on(const std::string& name) { given_up_.insert(name); }
  void declare_function(const std::string& name, const Function& function, const Location& where);

  Variable& operator[](int index) { return all_[index]; }
  /// By full name, which must exist.
  Variable& operator[](const std::string& name) { return all_[indices_.at(name)]; }
  [[nodiscard]] auto begin() { return all_.begin(); }
  [[nodiscard]] auto end() { return all_.end(); }
  /// A case with many bodies has far more scalars than fields.
  [[nodiscard]] std::vector<std::reference_wrapper<Variable>> fields();

  Variable* find(const std::string& name, const Scope& scope = {});
  [[nodiscard]] bool is_declared(const std::string& full_name) const { return indices_.contains(full_name); }
  [[nodiscard]] bool is_field(const std::string& name, const Scope& scope) const;
  /// The variable that an attribute names.
  Variable& get(const Text& name, const Scope& scope);
  const Function* find_function(const std::string& name, const Scope& scope);
  /// Those of the functions that are columns of a `Table`, or signals that have been called.
  [[nodiscard]] std::vector<Curve*> curves() const;
  [[nodiscard]] std::vector<Sampled*> sampled() const;
  /// As they can be written in this scope.
  [[nodiscard]] std::vector<std::string> names(const Scope& scope) const;
  [[nodiscard]] std::vector<std::string> function_names(const Scope& scope) const;

  /// A scalar's value at the start. Variables may be declared in any order.
  const Numbers& initial(Variable& scalar);
  /// The value at the start of a number that the model must declare, such as "support".
  double model_number(const std::string& name, const Location& wanted_at);

  /// Set-up formulas, which may read any scalar that does not depend on the time.
  Numbers evaluate(const Text& formula, const Type& type, const Scope& scope = {});
  double number(const Text& formula, const Scope& scope = {}) { return evaluate(formula, {}, scope).front(); }
  double positive(const Element& element, const std::string& attribute, const Scope& scope = {});
  /// A whole number from 0 to `most`.
  std::uint64_t count(const Element& element, const std::string& attribute, double most,
                      const Scope& scope = {});
  Point point(const Text& formula);

  /// Where an attribute of the case has taken a scalar's value at the start for good, by the scalar's index.
  [[nodiscard]] const std::map<int, Location>& read_once() const { return read_once_; }
  void note_read_once(const Variable& scalar, const Location& where) {
    read_once_.emplace(scalar.index, where);
  }

 private:
  /// `is_first_value`: it may read what depends on the time, at t = 0.
  Numbers evaluate(const Expr& formula, const Type& type, const Scope& scope, bool is_first_value = false);

  int dims_;
  bool is_double_;
  std::deque<Variable> all_;
  std::vector<int> field_indices_;
  std::map<std::string, int> indices_;
  std::map<std::string, Function> functions_;
  std::vector<std::string> evaluating_;
  /// By line, column and text, and then attribute and file.
  std::map<std::tuple<int, int, std::string, std::string>, std::shared_ptr<const Expr>> parsed_;
  std::set<std::string> given_up_, recalled_;
  std::map<int, Location> read_once_;
};

}  // namespace sphlume
