// An OpenCL file with gaps for the parts that are generated.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace sphlume {

/// The file has a kernel's body, in braces. In it `$name` stands for a part. The lines from `#pragma for_each
/// name` to its `#pragma end` are written as often as that loop says, which may be not at all. Comments are
/// left out.
class Skeleton {
 public:
  /// Takes a file in resources/kernels. What it writes goes to the end of `code`.
  Skeleton(const std::string& file, std::string& code);

  using Body = std::function<void()>;
  /// Each returns the text that takes the place of its name. It may add statements to the code, which then
  /// come before that line.
  std::map<std::string, std::function<std::string()>> values;
  /// These only add statements, and have a line of their own.
  std::map<std::string, Body> statements;
  std::map<std::string, std::function<void(const Body&)>> loops;

  void write() { write(0); }

 private:
  /// Writes from this line up to the end of its loop.
  void write(size_t first);
  void write_line(std::string line);

  std::vector<std::string> lines_;
  std::string& code_;
};

}  // namespace sphlume
