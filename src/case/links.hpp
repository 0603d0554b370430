// The `Link` of a component, by which an element uses the names of a set as its own.
#pragma once

#include <span>

#include "case/description.hpp"

namespace sphlume {

/// The names that an element borrows from the set that it is linked to.
struct Loan {
  /// As the element's own formulas see them, and as the tools of its table do.
  std::map<std::string, std::string> aliases, of_tools;
  /// The scope of that set's tools, and its row if they are a table's.
  std::string lender;
  std::optional<size_t> row;
};

/// What the sets of a case have to lend, as far as they have been expanded.
class Links {
 public:
  explicit Links(const std::vector<Element>& sets);

  /// Notes the variables and functions of a set, or of a child of one.
  void add_names(std::span<const Declaration> variables);
  /// Notes that a set is the last row of this table. Of a set's rows, only the first counts.
  void add_row(size_t set, const Table& table);

  /// A name that the set lacks stays the component's own. A set of a stated kind may not be expanded yet, and
  /// is trusted to have them all. `holder` is the set that the element is in.
  [[nodiscard]] Loan borrow(const std::vector<Element>& links, const Element& element,
                            std::optional<size_t> holder) const;

 private:
  struct Row {
    Scope table;
    size_t number = 0;
  };

  /// The set that the first given of the link's attributes names, if it is one that the link can be to.
  [[nodiscard]] std::optional<size_t> linked_set(const Element& link, const Element& element,
                                                 std::optional<size_t> holder) const;
  /// If the name is that of a body with copies, and the holder is one of as many: the copy of its own row.
  [[nodiscard]] std::optional<size_t> twin_copy(const Text& name, std::optional<size_t> holder) const;

  const std::vector<Element>& sets_;
  std::map<std::string, size_t> set_numbers_;
  /// By the name that they are written under. They follow one another.
  std::map<std::string, std::vector<size_t>> copies_;
  std::map<size_t, Row> rows_;
  std::set<std::string> full_names_;
};

}  // namespace sphlume
