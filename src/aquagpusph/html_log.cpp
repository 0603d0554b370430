#include "aquagpusph/html_log.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include <fstream>
#include <mutex>

#include "aquagpusph/file_names.hpp"

namespace sphlume::aquagpusph {

class HtmlLog::Sink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  // Nothing can end a plaintext element, so whatever follows stays text, and stays as scripts search for it.
  explicit Sink(int rank) : file_(CountedName(name_for(rank, "log.proc{mpi_rank}.{index}.html"), 5).next()) {
    file_ << "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>Sphlume's log</title>\n<plaintext>\n";
  }

  void add(std::string_view level, std::string_view message) {
    file_ << '[' << level << "] " << message << std::endl;
  }

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    static constexpr std::array levels{"DEBUG", "DEBUG", "INFO", "WARNING", "ERROR", "ERROR"};
    add(levels.at(message.level), {message.payload.data(), message.payload.size()});
  }
  void flush_() override {}

  std::ofstream file_;
};

HtmlLog::HtmlLog(int rank) : sink_(std::make_shared<Sink>(rank)) {
  spdlog::default_logger()->sinks().push_back(sink_);
}

HtmlLog::~HtmlLog() { std::erase(spdlog::default_logger()->sinks(), sink_); }

void HtmlLog::add(const std::string& level, const std::string& message) { sink_->add(level, message); }

}  // namespace sphlume::aquagpusph
