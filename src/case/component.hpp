// An element that a preset declares: a kind of set, zone or probe, or a part of one. See docs/components.md.
#pragma once

#include <set>

#include "case/xml.hpp"
#include "core/types.hpp"

namespace sphlume {

struct ComponentAttribute {
  /// What its value has to be: anything, a positive number, the name of one solid that keeps its shape or of
  /// any one, or a list of solids.
  enum class Check { none, positive, solid, any_solid, solids };

  std::string name;
  Location where;
  std::string help;
  std::string unit;
  bool is_required = false;
  /// A condition on the element's other attributes, without which it cannot be given.
  std::optional<Text> when;
  /// The first is the default.
  std::vector<std::string> choices;
  std::optional<Text> default_value;
  Check check = Check::none;
  /// `x` or `-y` may stand for a vector.
  bool is_direction = false;
  /// Its formula may call the component's functions.
  bool sees_functions = false;
};

struct Component {
  /// How a set gets its particles.
  enum class Fill {
    none,    ///< it is no set
    file,    ///< from the rows of a file, as `Particles` does
    volume,  ///< all through its shapes
    shell,   ///< the outer layers of its shapes, where fluid could reach them
    rigid,   ///< those layers all round, as it may move any way
    face,    ///< a block behind a flat outline, which cuts its own hole in shells
    zone,    ///< all through its shapes, but for walls that stand still. They take no room from a fluid
  };
  /// Which geometric service places it.
  enum class Place { none, point, wire, course, surface, region, hold };

  std::string element;
  std::string help;
  Location where;
  /// Its own name, and those of all that it extends.
  std::vector<std::string> lineage;
  /// The elements that may hold it. An abstract one is only there to be extended.
  std::vector<std::string> parents;
  bool is_abstract = false;
  Fill fill = Fill::none;
  Place place = Place::none;
  /// Whether a rigid fill is only the outside of a solid, which has nodes of its own.
  bool has_nodes = false;
  /// Whether a volume, though its particles are among the fluid's, displaces fluids and may be in a list of
  /// solids.
  bool counts_as_solid = false;
  /// The condition under which a solid has particles all through, and not only in its outer layers.
  Text whole_when{"0", {}};
  /// A face whose `direction` leads into the flow, and not out of it.
  bool faces_direction = false;
  /// The condition under which its elements are the rows of a table.
  Text rows_when{"0", {}};
  /// Whether an element with a `file` stands for the lines in that input of MoorDyn's.
  bool reads_moordyn = false;
  /// See Scope.
  bool is_coarsest_only = false;
  /// The pattern of its scope's name. If empty, it shares its parent's.
  std::string scope = "{element}{number}";
  /// The table that its columns go to: probes, totals or bodies.
  std::string table = "probes";
  std::vector<ComponentAttribute> attributes;
  /// All else that it holds, after that of the component that it extends.
  std::vector<Element> content;
  /// The names under which an attribute has an effect without a variable: the engine reads it, or a
  /// condition, a `Link` or a tool's `takes` names it.
  std::set<std::string> direct_uses;

  /// `root` has passed the schema. `base` is what it extends, or null.
  static Component read(const Element& root, const Component* base);

  [[nodiscard]] bool is_a(const std::string& name) const;
  [[nodiscard]] const ComponentAttribute* attribute(const std::string& name) const;
  [[nodiscard]] Family family() const;
  /// Whether the flow meets its shapes as a solid.
  [[nodiscard]] bool has_solid_shapes() const { return fill == Fill::shell || fill == Fill::rigid; }
  [[nodiscard]] bool has_shapes() const {
    return has_solid_shapes() || fill == Fill::volume || fill == Fill::zone;
  }
};

using Fill = Component::Fill;

/// The word for it in a component's file.
std::string name_of(Fill fill);

/// An element of the language itself gets one that declares nothing.
const Component& component_of(const Element& element);
inline Fill fill_of(const Element& set) { return component_of(set).fill; }

}  // namespace sphlume
