#include "io/format_1.hpp"

#include <regex>
#include <vector>

namespace sphlume {

std::string path_in_format_1(const std::string& path) {
  using Renaming = std::pair<std::regex, std::string>;
  const auto of_model = [](const std::string& now, const std::string& then) {
    return Renaming{"(/model\\.)" + now + "$", "$1" + then};
  };
  const auto of_body = [](const std::string& now, const std::string& then) {
    return Renaming{R"(^(/scalars/body\.\w+\.))" + now + "$", "$1" + then};
  };
  static const std::vector<Renaming> renamings{
      of_model("contact_acceleration", "bump"),
      of_model("convergence", "squeezed"),
      of_model("correction_matrix", "mending"),
      of_model("rho_recent", "fresh"),
      of_model("rho_recent_half", "fresh_half"),
      of_model("u_fine", "rough"),
      of_model("wall_acceleration", "carry"),
      of_model("inverse_mass", "give"),
      of_model("tangential_spring", "stick"),
      of_model("nearby_pairs", "company"),
      of_model("interface_normal", "outward"),
      of_model("interface_weight", "clarity"),
      of_model("interface_depth", "immersion"),
      of_model("grad_jump", "jump_slope"),
      of_body("added_mass", "film"),
      of_body("added_inertia", "film_moment"),
      of_body("applied_force", "pull"),
      of_body("applied_torque", "twist"),
      of_body("contact_mobility", "yielding"),
      Renaming{R"(^/(scalars|tools)/wall(\d+\.))", "/$1/motion$2"},
      Renaming{R"(^/(scalars|tools)/(?:in|out)let(\d+\.))", "/$1/opening$2"}};
  for (const auto& [now, then] : renamings) {
    if (std::regex_search(path, now)) return std::regex_replace(path, now, then);
  }
  return path;
}

}  // namespace sphlume
