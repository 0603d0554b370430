#include "plugins/plugin_tool.hpp"

#include <fmt/format.h>

#include <list>

#include "core/files.hpp"
#include "launch/users_kernel.hpp"
#include "plugins/host_view.hpp"

namespace sphlume {
namespace {

class PluginKernel : public plugin::Kernel {
 public:
  PluginKernel(const Text& source, const Declaration& declaration, CalcServer& server)
      : kernel(source, {{.where = declaration.element.where}, declaration.scope}, server), server_(server) {}

  void launch(std::optional<size_t> threads) override { kernel.launch(threads, server_); }

  UsersKernel kernel;

 private:
  CalcServer& server_;
};

/// What a tool asks for while it is being made.
struct Needs {
  Access access;
  std::list<PluginKernel> kernels;
};

class PluginSetup : public plugin::Setup {
 public:
  PluginSetup(const Declaration& declaration, CalcServer& server, Needs& needs)
      : declaration_(declaration), element_(declaration.element), server_(server), needs_(needs) {}

  [[nodiscard]] std::optional<std::string> attribute(const std::string& name) const override {
    return element_.has(name) ? std::optional(element_.at(name).value) : std::nullopt;
  }
  double number(const std::string& attribute) override {
    return server_.variables.number(element_.at(attribute), declaration_.scope);
  }
  [[nodiscard]] std::filesystem::path path(const std::string& attribute) const override {
    return existing_path(element_.at(attribute));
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
    require_writable(variable(name), element_.where);
    needs_.access.write_buffer(variable(name));
    return info_of(variable(name), name);
  }

  plugin::Kernel& kernel(const std::string& source) override {
    const Text code{source, {fmt::format("the kernel of the tool at {}", to_string(element_.where)), 1}};
    PluginKernel& made = needs_.kernels.emplace_back(code, declaration_, server_);
    const Access& more = made.kernel.access();
    merge(needs_.access.reads, more.reads);
    merge(needs_.access.writes, more.writes);
    needs_.access.buffers.insert(more.buffers.begin(), more.buffers.end());
    return made;
  }

 private:
  [[nodiscard]] const Variable& variable(const std::string& name) const {
    return server_.variables.get({name, element_.where}, declaration_.scope);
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
  void keep(const std::string& name, std::string& bytes) override { state_.keep(name, bytes); }

 private:
  const sphlume::State& state_;
};

class PluginTool : public Tool {
 public:
  PluginTool(const plugin::ToolType& own_type, const Declaration& declaration, CalcServer& server)
      : view_(server, declaration.scope, needs_.access) {
    PluginSetup setup(declaration, server, needs_);
    try {
      tool_ = own_type.make(setup);
    } catch (const std::exception& error) {
      // The engine's own errors have their place already.
      const std::string message = error.what();
      const Location& where = declaration.element.where;
      throw message.starts_with(to_string(where) + ":") ? CaseError(message) : CaseError(where, message);
    }
  }

  [[nodiscard]] Access access() const override { return needs_.access; }

  void prepare(CalcServer& server) override {
    for (PluginKernel& own : needs_.kernels) own.kernel.prepare(server);
  }

  void run(CalcServer& /*server*/) override {
    try {
      tool_->run(view_);
    } catch (const std::exception& error) {
      throw RunError(fmt::format("{} failed: {}", title(), error.what()));
    }
  }

  void keep(const State& state, CalcServer& /*server*/) override {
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
  Needs needs_;
  HostView view_;
  std::unique_ptr<plugin::Tool> tool_;
};

}  // namespace

std::shared_ptr<Tool> make_plugin_tool(const plugin::ToolType& type, const Declaration& declaration,
                                       CalcServer& server) {
  return std::make_shared<PluginTool>(type, declaration, server);
}

}  // namespace sphlume
