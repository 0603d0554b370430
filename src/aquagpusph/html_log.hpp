// log.proc0.00000.html, which gets every message of a run.
#pragma once

#include <memory>
#include <string>

namespace sphlume::aquagpusph {

/// Takes all that is logged, for as long as it lives.
class HtmlLog {
 public:
  explicit HtmlLog(int rank);
  HtmlLog(const HtmlLog&) = delete;
  HtmlLog& operator=(const HtmlLog&) = delete;
  ~HtmlLog();

  /// A line for the file alone.
  void add(const std::string& level, const std::string& message);

 private:
  class Sink;
  std::shared_ptr<Sink> sink_;
};

}  // namespace sphlume::aquagpusph
