#include "case/moordyn.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "case/component.hpp"
#include "case/moordyn_input.hpp"
#include "core/files.hpp"
#include "core/table_cells.hpp"

namespace sphlume {
namespace moordyn {
namespace {

/// Where the body of this number has its origin.
Point origin_of(const std::string& body, const Input& input, const Location& wanted_at) {
  const Section& bodies = input.bodies;
  const Row& row = bodies.find(body, wanted_at);
  // Its roll, pitch and yaw follow Z0. The last is called y0, which differs from Y0 by its case alone.
  const size_t roll = bodies.column({"Z0"}).value_or(0) + 1;
  const auto is_turned = [&](size_t k) {
    return k < row.cells.size() && cells::number_in(row.cells[k]) != 0;
  };
  if (bodies.rows.size() > 1 || is_turned(roll) || is_turned(roll + 1) || is_turned(roll + 2))
    throw CaseError(
        row.where,
        "a file gives the lines of one body, which is not turned. Give each body a file of its own.");
  return {bodies.number(row, {"X0"}), bodies.number(row, {"Y0"}), bodies.number(row, {"Z0"})};
}

struct End {
  enum class Kind { fixed, free, on_body };

  const Row* row = nullptr;
  Kind kind = Kind::on_body;
  Point place{};
};

End end_at(const std::string& id, const Input& input, const Location& wanted_at) {
  const Section& points = input.points;
  const Row& row = points.find(id, wanted_at);
  const std::string& word = points.word(row, {"Attachment", "Type"});
  const std::string kind = lower_case(word);
  // The line finds the place of a free point.
  if (kind == "free" || kind == "point" || kind.starts_with("con")) return {&row, End::Kind::free};
  End end{&row,
          End::Kind::on_body,
          {points.number(row, {"X"}), points.number(row, {"Y"}), points.number(row, {"Z"})}};
  if (kind.starts_with("fix") || kind == "anchor") {
    end.kind = End::Kind::fixed;
  } else if (kind.starts_with("body")) {
    std::ranges::transform(end.place, origin_of(kind.substr(4), input, row.where), end.place.begin(),
                           std::plus());
  } else if (!kind.starts_with("ves") && kind != "coupled" && kind != "cpld" && kind != "fairlead") {
    throw CaseError(
        row.where,
        fmt::format("this point is '{}'. Make it Fixed, Free, Coupled, or one of a Vessel or Body.", word));
  }
  return end;
}

/// One of the file's lines. Those that meet at free points become one line of the case.
struct Leg {
  const Row* row = nullptr;
  End far, near;
};
/// From the anchor to the body.
using Legs = std::vector<Leg>;

/// The other leg at the free point that is this one's far end, turned so that it has that as its near end.
Leg leg_beyond(const Leg& leg, const Legs& all) {
  const Row* const point = leg.far.row;
  Legs others;
  for (Leg other : all) {
    if (other.far.row == point) std::swap(other.far, other.near);
    if (other.row != leg.row && other.near.row == point) others.push_back(other);
  }
  if (others.size() == 1) return others.front();
  throw CaseError(
      point->where,
      fmt::format("a free point must join two lines, and this one has {}. Make it a body with lines "
                  "of its own.",
                  others.size() + 1));
}

std::vector<Legs> join_legs(const Input& input) {
  Legs all;
  for (const Row& row : input.lines.rows) {
    Leg leg{&row, end_at(input.lines.word(row, {"AttachA", "NodeAnch", "NodeA"}), input, row.where),
            end_at(input.lines.word(row, {"AttachB", "NodeFair", "NodeB"}), input, row.where)};
    if (leg.far.kind == End::Kind::on_body) std::swap(leg.far, leg.near);
    all.push_back(leg);
  }
  std::vector<Legs> lines;
  std::set<const Row*> used;
  for (const Leg& top : all) {
    if (top.near.kind != End::Kind::on_body) continue;
    Legs legs{top};
    while (legs.front().far.kind == End::Kind::free && legs.size() <= all.size())
      legs.insert(legs.begin(), leg_beyond(legs.front(), all));
    if (legs.front().far.kind != End::Kind::fixed) continue;
    for (const Leg& leg : legs) used.insert(leg.row);
    lines.push_back(std::move(legs));
  }
  for (const Leg& leg : all) {
    if (used.contains(leg.row)) continue;
    throw CaseError(leg.row->where,
                    "this line must have one Fixed end, and one on the body, or lead to them by free points. "
                    "Check its points.");
  }
  return lines;
}

const Row& type_of(const Row& line, const Input& input) {
  return input.types.find(input.lines.word(line, {"LineType", "Type"}), line.where);
}

/// By the names of the attributes of a line.
using Properties = std::map<std::string, double>;

Properties properties_of(const Leg& leg, const Input& input) {
  const Section& types = input.types;
  const Row& type = type_of(*leg.row, input);
  const double length = input.lines.number(*leg.row, {"UnstrLen", "Length"});
  const double segments = input.lines.number(*leg.row, {"NumSegs"});
  const double mass = types.number(type, {"Mass/m", "MassDen", "MassDenInAir"});
  const double stiffness = types.number(type, {"EA"});
  // A negative number is a segment's damping ratio.
  const double damping = types.number(type, {"BA/-zeta", "BA", "Cdamp"});
  return {{"length", length},
          {"segments", segments},
          {"mass", mass},
          {"axial_stiffness", stiffness},
          {"damping",
           damping < 0 ? -damping * std::sqrt(std::abs(stiffness * mass)) / segments : damping / length},
          {"diameter", types.number(type, {"Diam", "Diameter"})},
          {"drag", types.number(type, {"Cd", "Cdn"})},
          {"axial_drag", types.number(type, {"CdAx", "Cdt"})},
          {"added_mass", types.number(type, {"Ca", "Can"})},
          {"axial_added_mass", types.number(type, {"CaAx", "Cat"})}};
}

/// A line's own checks see only the whole that its legs make.
void check_leg(const Properties& leg, const Location& where) {
  const auto is_negative = [](const auto& property) { return property.second < 0; };
  if (std::ranges::any_of(leg, is_negative) || leg.at("segments") != std::floor(leg.at("segments")) ||
      leg.at("length") * leg.at("segments") * leg.at("mass") * leg.at("axial_stiffness") == 0) {
    throw CaseError(
        where,
        "this line needs a whole number of segments, a positive length, mass and EA, and no negative "
        "diameter or coefficient. Check it and its type.");
  }
}

/// A line's own refusal would name its limit, which each of the legs may be within.
void check_segments(const Legs& legs, const std::vector<Properties>& parts) {
  constexpr double most_segments = 100;
  std::vector<std::string> ids;
  double segments = 0;
  for (size_t k = 0; k < legs.size(); ++k) {
    ids.push_back(legs[k].row->cells.front());
    segments += parts[k].at("segments");
  }
  if (segments <= most_segments) return;
  throw CaseError(legs.back().row->where,
                  fmt::format("the lines {} are joined into one of {} segments, and a line has at most {}. "
                              "Lower their 'NumSegs'.",
                              fmt::join(ids, ", "), segments, most_segments));
}

/// Springs and dampers in series. What has no sum is that of the leg at the body.
Properties whole_of(const std::vector<Properties>& legs) {
  double length = 0, segments = 0, compliance = 0, creep = 0;
  for (const Properties& leg : legs) {
    const double own_compliance = leg.at("length") / leg.at("axial_stiffness");
    length += leg.at("length");
    segments += leg.at("segments");
    compliance += own_compliance;
    creep += leg.at("damping") * own_compliance * own_compliance;
  }
  Properties whole = legs.back();
  whole["length"] = length;
  whole["segments"] = segments;
  whole["axial_stiffness"] = length / compliance;
  whole["damping"] = creep / (compliance * compliance);
  return whole;
}

Properties point_properties(const Row& row, const Section& points) {
  for (const char* force : {"FX", "FY", "FZ"}) {
    if (points.column({force}) && points.number(row, {force}) != 0)
      throw CaseError(row.where, fmt::format("a free point takes no force. Set its '{}' to 0.", force));
  }
  Properties point{{"mass", points.number(row, {"Mass", "M"})},
                   {"volume", points.number(row, {"volume", "V"})},
                   {"drag_area", points.number(row, {"CdA"})},
                   {"added_mass", points.number(row, {"Ca"})}};
  if (std::ranges::any_of(point, [](const auto& property) { return property.second < 0; }))
    throw CaseError(row.where, "a free point's mass, volume and coefficients cannot be negative.");
  return point;
}

/// The line's functions `segment_...(k)` and `point_...(k)`, by their names. Each is a chain of choices.
std::map<std::string, std::string> functions_along(const Legs& legs, const std::vector<Properties>& parts,
                                                   const Input& input) {
  std::map<std::string, std::string> functions;
  double end = 0;
  for (size_t leg = 0; leg < legs.size(); ++leg) {
    const Properties& own = parts[leg];
    const bool is_last = leg + 1 == legs.size();
    end += own.at("segments");
    const auto give = [&](const std::string& name, double value) {
      functions["segment_" + name] +=
          is_last ? fmt::format("{}", value) : fmt::format("k < {} ? {} : ", end, value);
    };
    const double piece = own.at("length") / own.at("segments");
    give("length", piece);
    give("stiffness", own.at("axial_stiffness") / piece);
    for (const char* name : {"mass", "diameter", "drag", "axial_drag", "added_mass", "axial_added_mass"})
      give(name, own.at(name));
    if (is_last) break;
    for (const auto& [name, value] : point_properties(*legs[leg].near.row, input.points))
      functions.try_emplace("point_" + name, "0")
          .first->second.insert(0, fmt::format("k == {} ? {} : ", end, value));
  }
  return functions;
}

Element line_of(const Legs& legs, const Input& input, const Element& pattern, int dims) {
  const Row& row = *legs.back().row;
  const Point& far = legs.front().far.place;
  const Point& near = legs.back().near.place;
  if (dims == 2 && (near[1] != 0 || far[1] != 0))
    throw CaseError(row.where, "a 2D case takes X and Z of a line, and needs its ends at Y = 0.");

  Element line{.name = pattern.name, .where = row.where, .component = pattern.component};
  const std::string origin = fmt::format("vec({})", pattern.get("origin", "0").value);
  const auto give = [&](const std::string& name, const auto& value) {
    line.attributes[name] = {fmt::format("{}", value), row.where};
  };
  for (const auto& [name, at] : {std::pair{"at", near}, {"to", far}}) {
    const Numbers parts = dims == 2 ? Numbers{at[0], at[2]} : Numbers(at.begin(), at.end());
    give(name, fmt::format("{} + vec({})", origin, fmt::join(parts, ", ")));
  }
  if (pattern.has("name")) give("name", pattern.at("name").value + "_" + row.cells.front());
  if (const auto depth = water_depth(input))
    give("seabed", fmt::format("dot({}, case.vertical) - {}", origin, *depth));

  std::vector<Properties> parts;
  for (const Leg& leg : legs) parts.push_back(properties_of(leg, input));
  if (legs.size() > 1) {
    for (size_t k = 0; k < legs.size(); ++k) check_leg(parts[k], legs[k].row->where);
    check_segments(legs, parts);
    for (const auto& [name, formula] : functions_along(legs, parts, input)) give(name, formula);
  }
  for (const auto& [name, value] : legs.size() > 1 ? whole_of(parts) : parts.front()) give(name, value);
  return line;
}

/// Once for each type that some line has.
void warn_of_bending(const Input& input) {
  std::set<const Row*> told;
  for (const Row& line : input.lines.rows) {
    const Row& type = type_of(line, input);
    if (input.types.column({"EI"}) && input.types.number(type, {"EI"}) != 0 && told.insert(&type).second)
      spdlog::warn("{}: lines have no stiffness against bending here, so 'EI' is passed over.",
                   to_string(type.where));
  }
}

}  // namespace
}  // namespace moordyn

void read_moordyn_files(Element& set, int dims) {
  std::vector<Element> children;
  for (const Element& child : set.children) {
    if (!component_of(child).reads_moordyn || !child.has("file")) {
      children.push_back(child);
      continue;
    }
    for (const auto& [name, value] : child.attributes) {
      if (name != "file" && name != "origin" && name != "name")
        throw CaseError(value.where,
                        fmt::format("the 'file' says all about these lines. Remove '{}'.", name));
    }
    const moordyn::Input input = moordyn::read_input(child.at("file"));
    for (const auto& legs : moordyn::join_legs(input))
      children.push_back(moordyn::line_of(legs, input, child, dims));
    moordyn::warn_of_bending(input);
  }
  set.children = std::move(children);
}

}  // namespace sphlume
