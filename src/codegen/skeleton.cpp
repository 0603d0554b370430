#include "codegen/skeleton.hpp"

#include <sstream>

#include "core/files.hpp"

namespace sphlume {
namespace {

const std::string loop_start = "#pragma for_each ";
const std::string loop_end = "#pragma end";

}  // namespace

Skeleton::Skeleton(const std::string& file, std::string& code) : code_(code) {
  std::istringstream text(read_resource("kernels/" + file));
  for (std::string line; std::getline(text >> std::ws, line);) {
    if (!line.starts_with("//")) lines_.push_back(line);
  }
  // The kernel has its own braces, and local memory must be declared directly inside them.
  lines_ = {lines_.begin() + 1, lines_.end() - 1};
}

void Skeleton::write(size_t first) {
  for (size_t k = first; k < lines_.size() && lines_[k] != loop_end; ++k) {
    if (!lines_[k].starts_with(loop_start)) {
      write_line(lines_[k]);
      continue;
    }
    loops.at(lines_[k].substr(loop_start.size()))([&] { write(k + 1); });
    for (int depth = 1; depth > 0;) {
      const std::string& line = lines_.at(++k);
      depth += line.starts_with(loop_start) ? 1 : line == loop_end ? -1 : 0;
    }
  }
}

void Skeleton::write_line(std::string line) {
  for (size_t at = line.find('$'); at != std::string::npos; at = line.find('$')) {
    const size_t end = std::min(line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at + 1), line.size());
    const std::string name = line.substr(at + 1, end - at - 1);
    if (statements.contains(name)) return statements.at(name)();
    line.replace(at, end - at, values.at(name)());
  }
  code_ += line + "\n";
}

}  // namespace sphlume
