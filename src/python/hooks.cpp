// The plug-in that runs Python hooks. What a hook sees is in python/sphlume/sim.py.

#include <dlfcn.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>

#include "sphlume/plugin.hpp"

namespace {

namespace fs = std::filesystem;
namespace py = pybind11;
using sphlume::plugin::Setup;
using sphlume::plugin::Simulation;
using sphlume::plugin::VariableInfo;

void bind_variable_info(py::module_& engine) {
  static constexpr std::array dtypes{"uint8",  "int32",   "uint32",  "int64",
                                     "uint64", "float32", "float64", "uint16"};
  py::class_<VariableInfo>(engine, "VariableInfo")
      .def_readonly("name", &VariableInfo::name)
      .def_readonly("shape", &VariableInfo::shape)
      .def_readonly("writable", &VariableInfo::writable)
      .def_readonly("is_cases_own", &VariableInfo::is_cases_own)
      .def_property_readonly(
          "is_scalar", [](const VariableInfo& info) { return info.extent == VariableInfo::Extent::scalar; })
      .def_property_readonly(
          "is_field", [](const VariableInfo& info) { return info.extent == VariableInfo::Extent::field; })
      .def_property_readonly(
          "dtype", [](const VariableInfo& info) { return dtypes.at(static_cast<size_t>(info.number)); });
}

py::bytearray to_python(const std::vector<std::byte>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size()};
}

py::object error_type(const char* name) { return py::module_::import("sphlume.errors").attr(name); }

void raise_plugin_errors(std::exception_ptr thrown) {
  const auto raise = [](const char* type, const std::exception& error) {
    const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
    PyErr_SetObject(error_type(type).ptr(), message.ptr());
  };
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const sphlume::plugin::CaseError& error) {
    raise("CaseError", error);
  } catch (const sphlume::plugin::UndeclaredError& error) {
    raise("UndeclaredError", error);
  }
}

void bind_engine(py::module_& engine) {
  py::register_exception_translator(raise_plugin_errors);
  bind_variable_info(engine);
  py::class_<Setup>(engine, "Setup")
      .def("attribute", &Setup::attribute)
      .def("path", &Setup::path)
      .def("variables", &Setup::variables)
      .def("reads", &Setup::reads)
      .def("writes", &Setup::writes);
  py::class_<Simulation>(engine, "Simulation")
      .def("describe", &Simulation::describe)
      .def("set_names", &Simulation::set_names)
      .def("count", &Simulation::count)
      .def("length", &Simulation::length)
      .def("stop", &Simulation::stop)
      .def("folder", &Simulation::folder)
      .def("log", &Simulation::log)
      .def("rank", &Simulation::rank)
      .def("ranks", &Simulation::ranks)
      .def("gather",
           [](Simulation& simulation, const std::string& own) {
             const std::vector<std::string> all = simulation.gather(own);
             return std::vector<py::bytes>(all.begin(), all.end());
           })
      .def("read_part", [](Simulation& simulation, const std::string& name, size_t first,
                           size_t count) { return to_python(simulation.read_part(name, first, count)); })
      .def("write_part",
           [](Simulation& simulation, const std::string& name, size_t first, std::string_view values) {
             simulation.write_part(name, first, std::as_bytes(std::span(values)));
           })
      .def("read", [](Simulation& simulation, const std::string& name,
                      const std::string& sets) { return to_python(simulation.read_bytes(name, sets)); })
      .def("write", [](Simulation& simulation, const std::string& name, const std::string& sets,
                       std::string_view values) {
        simulation.write_bytes(name, sets, std::as_bytes(std::span(values)));
      });
}

void start_python() {
  // The interpreter that this was built for finds its own library, whichever Python is first on PATH.
  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  config.install_signal_handlers = 0;
  config.buffered_stdio = 0;
  config.write_bytecode = 0;
  PyConfig_SetBytesString(&config, &config.program_name, SPHLUME_PYTHON);
  const PyStatus status = Py_InitializeFromConfig(&config);
  PyConfig_Clear(&config);
  if (PyStatus_Exception(status) != 0)
    throw std::runtime_error(std::string("Python does not start: ") + status.err_msg + ".");

  Dl_info self;
  dladdr(reinterpret_cast<void*>(&start_python), &self);
  const fs::path prefix = fs::path(self.dli_fname).parent_path().parent_path().parent_path();
  py::module_::import("sys").attr("path").attr("insert")(0,
                                                         py::str(py::cast(prefix / "share/sphlume/python")));
  py::module_::import("sphlume._console").attr("replace_streams")();
}

/// Shared by all hooks. In the program it ends with the last, which closes the files that they have left
/// open. Under the Python package it is the one that is running already.
class Interpreter {
 public:
  Interpreter() {
    if (is_own_) start_python();
    auto types = py::reinterpret_borrow<py::module_>(PyImport_AddModule("sphlume_engine"));
    if (!py::hasattr(types, "Simulation")) bind_engine(types);
  }
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() {
    if (is_own_) Py_Finalize();
  }

  static std::shared_ptr<Interpreter> shared() {
    static std::weak_ptr<Interpreter> running;
    std::shared_ptr<Interpreter> held = running.lock();
    if (!held) running = held = std::make_shared<Interpreter>();
    return held;
  }

 private:
  bool is_own_ = Py_IsInitialized() == 0;
};

/// Turns Python's exception into one that can outlive the interpreter.
template <class Call>
auto in_python(Call call) {
  try {
    return call();
  } catch (const py::error_already_set& error) {
    const auto message = [&] { return py::str(error.value()).cast<std::string>(); };
    if (error.matches(error_type("CaseError"))) throw sphlume::plugin::CaseError(message());
    throw std::runtime_error(error.matches(error_type("HookError")) ? message() : error.what());
  }
}

class Hook : public sphlume::plugin::Tool {
 public:
  /// The Python module `adapter` has the class that calls the user's code.
  Hook(Setup& setup, const std::string& adapter)
      : hook_(in_python([&] { return py::module_::import(adapter.c_str()).attr("Hook")(&setup); })) {}

  void run(Simulation& simulation) override {
    in_python([&] {
      if (!call_) {
        // Python may keep what it is given for longer than the simulation lasts.
        engine_ = py::cast(&simulation);
        call_ = hook_.attr("bind")(py::module_::import("weakref").attr("proxy")(engine_));
      }
      call_();
    });
  }

  void keep(sphlume::plugin::State& state) override {
    in_python([&] {
      std::string pickled = state.is_loading() ? "" : hook_.attr("save")().cast<std::string>();
      state.keep("state", pickled);
      if (state.is_loading() && !pickled.empty()) hook_.attr("load")(py::bytes(pickled));
    });
  }

 private:
  std::shared_ptr<Interpreter> interpreter_ = Interpreter::shared();
  py::object hook_, engine_, call_;
};

}  // namespace

SPHLUME_PLUGIN(types) {
  for (const std::string kind : {"hooks", "callables", "aquagpusph"}) {
    types.push_back(
        {.name = "sphlume_" + kind,
         .attributes = {{"key", "Which of the callables"}},
         .make = [kind](Setup& setup) { return std::make_unique<Hook>(setup, "sphlume._" + kind); }});
  }
}
