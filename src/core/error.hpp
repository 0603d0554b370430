// The two ways in which the program refuses or fails, and the source places that they point to.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sphlume {

/// A place in a user's file. A line or column of 0 is unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
  /// The XML attribute that it is in, if any.
  std::string attribute;
};

/// "FILE:LINE", or the file alone.
std::string to_string(const Location& where);

/// A piece of a user's file, with the place where it starts.
struct Text {
  std::string value;
  Location where;
};

/// The case or the command line is wrong: exit status 2.
class CaseError : public std::runtime_error {
 public:
  explicit CaseError(const std::string& message) : std::runtime_error(message), parts{{message, {}}} {}
  CaseError(const Location& where, const std::string& message);
  /// Several mistakes, a line or more to each.
  explicit CaseError(std::vector<Text> mistakes);

  /// The whole message of each mistake, and its place.
  std::vector<Text> parts;
};

/// The run failed: exit status 1.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A failure whose message has its step and its time.
class TimedError : public RunError {
 public:
  using RunError::RunError;
};

std::string lower_case(std::string text);
void replace_all(std::string& text, const std::string& pattern, const std::string& replacement);

/// The one of `valid` that `name` is a slip of the hand for, if there is any.
std::optional<std::string> what_was_meant(const std::string& name, const std::vector<std::string>& valid);

/// The remedy for a misspelt name: what was meant, or else the choices if they are few.
std::string suggest(const std::string& name, const std::vector<std::string>& valid);

}  // namespace sphlume
