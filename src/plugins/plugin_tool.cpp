#include "plugins/plugin_tool.hpp"

#include <fmt/format.h>

#include <deque>

#include "core/files.hpp"
#include "launch/users_kernel.hpp"
#include "plugins/whole_view.hpp"

namespace sphlume {
namespace {

class PluginKernel : public plugin::Kernel {
 public:
  PluginKernel(const Text& source, const Declaration& declaration, CalcServer& server)
      : kernel(source, {{.where = declaration.element.where}, declaration.scope}, server) {}

  void launch(std::optional<size_t> threads) override { launcher(threads); }

  UsersKernel kernel;
  std::function<void(std::optional<size_t>)> launcher;
};

/// What a tool asks for while it is being made.
struct Needs {
  Access access;
  std::deque<PluginKernel> kernels;
};

/// Gives the engine's refusals the type that a plug-in knows them by.
template <class Call>
decltype(auto) for_plugin(Call call) {
  try {
    return call();
  } catch (const CaseError& error) {
    throw plugin::CaseError(error.what());
  }
}

class PluginSetup : public plugin::Setup {
 public:
  PluginSetup(const Declaration& declaration, CalcServer& server, Needs& needs)
      : declaration_(declaration), element_(declaration.element), server_(server), needs_(needs) {}

  [[nodiscard]] std::optional<std::string> attribute(const std::string& name) const override {
    return element_.has(name) ? std::optional(element_.at(name).value) : std::nullopt;
  }
  double number(const std::string& attribute) override {
    return for_plugin([&] { return server_.variables.number(element_.at(attribute), declaration_.scope); });
  }
  [[nodiscard]] std::filesystem::path path(const std::string& attribute) const override {
    return for_plugin([&] { return existing_path(element_.at(attribute)); });
  }
  [[nodiscard]] std::string text() const override { return element_.text.value; }

  [[nodiscard]] std::vector<plugin::VariableInfo> variables() const override {
    std::vector<plugin::VariableInfo> all;
    for (const std::string& name : server_.variables.names(declaration_.scope))
      all.push_back(info_of(variable(name), name));
    return all;
  }

  plugin::VariableInfo reads(const std::string& name) override {
    needs_.access.read_buffer(variable(name));
    return info_of(variable(name), name);
  }

  plugin::VariableInfo writes(const std::string& name) override {
    for_plugin([&] { require_writable(variable(name), element_.where); });
    needs_.access.write_buffer(variable(name));
    return info_of(variable(name), name);
  }

  plugin::Kernel& kernel(const std::string& source) override {
    const Text code{source, {fmt::format("the kernel of the tool at {}", to_string(element_.where)), 1}};
    for_plugin([&] { needs_.kernels.emplace_back(code, declaration_, server_); });
    PluginKernel& made = needs_.kernels.back();
    const Access& more = made.kernel.access();
    merge(needs_.access.reads, more.reads);
    merge(needs_.access.writes, more.writes);
    needs_.access.buffers.insert(more.buffers.begin(), more.buffers.end());
    return made;
  }

 private:
  [[nodiscard]] const Variable& variable(const std::string& name) const {
    return *for_plugin([&] { return &server_.variables.get({name, element_.where}, declaration_.scope); });
  }

  const Declaration& declaration_;
  const Element& element_;
  CalcServer& server_;
  Needs& needs_;
};

class PluginState : public plugin::State {
 public:
  explicit PluginState(const sphlume::State& state) : state_(state) {}
  [[nodiscard]] bool is_loading() const override { return state_.is_loading(); }
  void keep(const std::string& name, std::string& bytes) override { state_.serialize(name, bytes); }

 private:
  const sphlume::State& state_;
};

class PluginTool : public Tool {
 public:
  PluginTool(const plugin::ToolType& own_type, const Declaration& declaration, CalcServer& server)
      : view_(server, declaration.scope, needs_.access) {
    if (declaration.element.choice("ranks", {"first", "each"}) == "first" &&
        server.device.ranks.are_several()) {
      whole_.emplace(server, declaration.scope, needs_.access,
                     [&](size_t kernel, std::optional<size_t> threads) { launch(kernel, threads, server); });
    }
    PluginSetup setup(declaration, server, needs_);
    try {
      tool_ = own_type.make(setup);
    } catch (const plugin::CaseError& error) {
      throw CaseError(error.what());
    } catch (const std::exception& error) {
      throw CaseError(declaration.element.where, error.what());
    }
  }

  [[nodiscard]] Access access() const override { return needs_.access; }

  void prepare(CalcServer& server) override {
    for (size_t k = 0; k < needs_.kernels.size(); ++k) {
      needs_.kernels[k].kernel.prepare(server);
      needs_.kernels[k].launcher = [this, k, &server](std::optional<size_t> threads) {
        whole_ ? whole_->launch(k, threads) : launch(k, threads, server);
      };
    }
  }

  void run(CalcServer& server) override {
    try {
      if (whole_) return whole_->run([&] { tool_->run(*whole_); });
      tool_->run(view_);
      if (server.device.ranks.are_several()) view_.reconcile();
    } catch (const std::exception& error) {
      throw RunError(fmt::format("{} failed: {}", title(), error.what()));
    }
  }

  void serialize(const State& state, CalcServer& /*server*/) override {
    PluginState own(state);
    try {
      tool_->keep(own);
    } catch (const std::exception& error) {
      if (state.is_loading())
        state.refuse(fmt::format("{} cannot load its state: {}", title(), error.what()));
      throw RunError(fmt::format("{} cannot save its state: {}", title(), error.what()));
    }
  }

 private:
  void launch(size_t number, std::optional<size_t> threads, CalcServer& server) {
    UsersKernel& kernel = needs_.kernels[number].kernel;
    if (threads && whole_ && kernel.takes_fields()) {
      throw RunError(
          R"(its kernel takes fields and sets its own number of threads. On several ranks that needs ranks="each".)");
    }
    kernel.launch(threads, server);
  }

  Needs needs_;
  HostView view_;
  std::optional<WholeView> whole_;
  std::unique_ptr<plugin::Tool> tool_;
};

}  // namespace

Attribute ranks_attribute() {
  return {"ranks", "text",
          "The MPI ranks that run the tool: `first` runs it once, on the whole case, and `each` runs it on "
          "[every rank's own part](mpi.md#hooks-and-plug-ins). Default: `first`"};
}

std::shared_ptr<Tool> make_plugin_tool(const plugin::ToolType& type, const Declaration& declaration,
                                       CalcServer& server) {
  return std::make_shared<PluginTool>(type, declaration, server);
}

}  // namespace sphlume
