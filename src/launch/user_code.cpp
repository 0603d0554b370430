#include "launch/user_code.hpp"

#include <fmt/format.h>

#include <regex>

namespace sphlume {

// The compiler is given a stand-in for the file's name, which may have any characters in it.
std::string with_line_numbers(const Text& code) {
  return fmt::format("\n#line {} \"users_code\"\n{}\n", code.where.line, code.value);
}

CaseError blame(const Text& code, const BuildError& error) {
  const std::string log = error.what();
  Location where = code.where;
  std::smatch first;
  if (std::regex_search(log, first, std::regex(R"(users_code:(\d{1,9}))"))) where.line = std::stoi(first[1]);
  return {where, "this OpenCL code does not compile:\n" +
                     std::regex_replace(log, std::regex("users_code:"), "line ")};
}

}  // namespace sphlume
