#include "io/format_1.hpp"

#include <map>
#include <regex>

namespace sphlume {

std::string path_in_format_1(const std::string& path) {
  static const std::string fields = "/particles/fields/model.";
  static const std::map<std::string, std::string> earlier_names{
      {"contact_acceleration", "bump"}, {"convergence", "squeezed"},       {"correction_matrix", "mending"},
      {"rho_recent", "fresh"},          {"rho_recent_half", "fresh_half"}, {"u_fine", "rough"},
      {"wall_acceleration", "carry"},
  };
  static const std::regex of_wall(R"(^/(scalars|tools)/wall(\d+\.))");
  static const std::regex of_opening(R"(^/(scalars|tools)/(?:in|out)let(\d+\.))");
  if (!path.starts_with(fields))
    return std::regex_replace(std::regex_replace(path, of_wall, "/$1/motion$2"), of_opening, "/$1/opening$2");
  const auto earlier = earlier_names.find(path.substr(fields.size()));
  return earlier == earlier_names.end() ? path : fields + earlier->second;
}

}  // namespace sphlume
