#include "io/format_1.hpp"

#include <algorithm>
#include <map>

namespace sphlume {
namespace {

/// From a name now to that in format 1.
using Renamings = std::map<std::string, std::string>;

std::string renamed(const std::string& name, const Renamings& renamings) {
  const auto found = renamings.find(name);
  return found == renamings.end() ? name : found->second;
}

}  // namespace

std::string path_in_format_1(const std::string& path) {
  static const Renamings of_model{
      {"contact_acceleration", "bump"}, {"convergence", "squeezed"},       {"correction_matrix", "mending"},
      {"rho_recent", "fresh"},          {"rho_recent_half", "fresh_half"}, {"u_fine", "rough"},
      {"wall_acceleration", "carry"},   {"inverse_mass", "give"},          {"tangential_spring", "stick"},
      {"nearby_pairs", "company"},      {"interface_normal", "outward"},   {"interface_weight", "clarity"},
      {"interface_depth", "immersion"}, {"grad_jump", "jump_slope"}};
  static const Renamings of_body{{"added_mass", "film"},
                                 {"added_inertia", "film_moment"},
                                 {"applied_force", "pull"},
                                 {"applied_torque", "twist"},
                                 {"contact_mobility", "yielding"}};
  // These come before the set's number, as in "/scalars/wall2.shift".
  static const Renamings of_scopes{
      {"/scalars/wall", "/scalars/motion"},    {"/tools/wall", "/tools/motion"},
      {"/scalars/inlet", "/scalars/opening"},  {"/tools/inlet", "/tools/opening"},
      {"/scalars/outlet", "/scalars/opening"}, {"/tools/outlet", "/tools/opening"}};
  const size_t last_dot = path.rfind('.');
  if (last_dot == std::string::npos) return path;
  const std::string scope = path.substr(0, last_dot + 1);
  const std::string name = path.substr(last_dot + 1);
  if (scope.ends_with("/model.")) return scope + renamed(name, of_model);
  if (scope.starts_with("/scalars/body.") && std::ranges::count(scope, '.') == 2)
    return scope + renamed(name, of_body);
  const size_t first_dot = path.find('.');
  const size_t number = path.find_last_not_of("0123456789", first_dot - 1) + 1;
  return number == first_dot ? path : renamed(path.substr(0, number), of_scopes) + path.substr(number);
}

}  // namespace sphlume
