// `sphlume._engine`: the engine as a module of Python. What users see of it is in python/sphlume.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "case/from_text.hpp"
#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/declarations.hpp"
#include "core/files.hpp"
#include "core/table_reader.hpp"
#include "core/units.hpp"
#include "plugins/library.hpp"
#include "session.hpp"
#include "tools/registry.hpp"
#include "warnings.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;
namespace py = pybind11;

/// A message may quote bytes of a file that are no UTF-8.
py::str text_of(const std::string& bytes) { return py::bytes(bytes).attr("decode")("utf-8", "replace"); }

void raise_own_errors(std::exception_ptr thrown) {
  const auto raise = [](const char* type, const std::exception& error) {
    PyErr_SetObject(py::module_::import("sphlume.errors").attr(type).ptr(), text_of(error.what()).ptr());
  };
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const CaseError& error) {
    raise("CaseError", error);
  } catch (const RunError& error) {
    raise("RunError", error);
  }
}

/// Tools of the type that calls the callables of sphlume/_callables.py.
void add_callables(CaseDescription& description,
                   const std::vector<std::map<std::string, std::string>>& tools) {
  const Location where{"Python"};
  description.plugins.push_back(
      {{.name = "Plugin", .where = where, .attributes = {{"file", {module_path("python.so"), where}}}}, {}});
  for (const auto& attributes : tools) {
    Element tool{.name = "Tool", .where = where, .attributes = {{"type", {"sphlume_callables", where}}}};
    for (const auto& [name, value] : attributes) tool.attributes[name] = {value, where};
    description.tools.push_back({tool, {}});
  }
}

void bind_case(py::module_& engine) {
  py::class_<CaseDescription>(engine, "Case")
      .def(py::init([](const fs::path& path, const std::optional<std::string>& text,
                       const std::vector<std::string>& assignments, const std::optional<std::string>& end,
                       const std::optional<std::string>& steps) {
        const LoggingTo logging;
        const Overrides overrides{assignments, end, steps};
        return text ? read_case_text(*text, path, overrides) : read_case(path, overrides);
      }))
      .def("add_callables", &add_callables)
      .def("flattened",
           [](const CaseDescription& description) { return py::bytes(to_xml(description.flattened)); })
      .def("write_initial_state",
           [](const CaseDescription& description, const std::string& device, const fs::path& folder) {
             const LoggingTo logging;
             write_initial_state(description, *open_device({.device = device}), folder);
           });
}

void bind_xml(py::module_& engine) {
  py::class_<Element>(engine, "XmlElement")
      .def_readonly("tag", &Element::name)
      .def_readonly("children", &Element::children)
      .def_property_readonly("line", [](const Element& element) { return element.where.line; })
      .def_property_readonly("text", [](const Element& element) { return element.text.value; })
      .def_property_readonly("attributes", [](const Element& element) {
        std::map<std::string, std::string> values;
        for (const auto& [name, text] : element.attributes) values[name] = text.value;
        return values;
      });
  engine.def("read_xml", [](const fs::path& path) {
    size_t nodes = 0;
    return read_xml(path, {"sphlume"}, nodes);
  });
}

void bind_declarations(py::module_& engine) {
  py::class_<AttributeDeclaration>(engine, "AttributeDeclaration")
      .def_readonly("name", &AttributeDeclaration::name)
      .def_readonly("type", &AttributeDeclaration::type)
      .def_readonly("unit", &AttributeDeclaration::unit)
      .def_readonly("help", &AttributeDeclaration::help)
      .def_readonly("choices", &AttributeDeclaration::choices)
      .def_readonly("is_required", &AttributeDeclaration::is_required);
  py::class_<ElementDeclaration>(engine, "ElementDeclaration")
      .def_readonly("tag", &ElementDeclaration::tag)
      .def_readonly("help", &ElementDeclaration::help)
      .def_readonly("attributes", &ElementDeclaration::attributes)
      .def_readonly("text", &ElementDeclaration::text)
      .def_readonly("children", &ElementDeclaration::children)
      .def_readonly("tool_type", &ElementDeclaration::tool_type)
      .def_readonly("takes_any_attribute", &ElementDeclaration::takes_any_attribute)
      .def_property_readonly("files", [](const ElementDeclaration& element) {
        return std::vector<fs::path>(element.files.begin(), element.files.end());
      });
  engine.def("element_declarations", [](const std::optional<fs::path>& path) {
    const LoggingTo logging;
    return element_declarations(path ? read_schema(*path) : Schema::shipped());
  });
  engine.def("tool_declarations", [](const std::optional<fs::path>& plugin) {
    return tool_declarations(plugin ? load_plugin(fs::absolute(*plugin), {"sphlume"})
                                    : Registry(false).types());
  });
}

void bind_session(py::module_& engine) {
  py::class_<Session>(engine, "Session")
      .def(py::init([](const CaseDescription& description, const fs::path& folder, bool overwrite,
                       bool resume, bool frames, std::optional<double> checkpoint_every,
                       const std::string& device, const std::string& driver) {
        const RunOptions options{.folder = folder,
                                 .earlier = resume      ? Earlier::resume
                                            : overwrite ? Earlier::overwrite
                                                        : Earlier::refuse,
                                 .frames = frames,
                                 .checkpoints = checkpoint_every.has_value(),
                                 .checkpoint_seconds = checkpoint_every.value_or(0)};
        return std::make_unique<Session>(description, options, device, driver);
      }))
      // Its class is bound in src/python, which the driver's tool has loaded.
      .def("view", &Session::view, py::return_value_policy::reference_internal)
      .def("levels", &Session::levels)
      .def("end_time", [](const Session& session) { return session.clock().end; })
      .def("progress",
           [](const Session& session) {
             const Clock& clock = session.clock();
             return std::tuple(clock.over() ? 1 : clock.part_done(), clock.t, clock.steps);
           })
      .def("can_step", &Session::can_step)
      .def("failure", [](const Session& session) { return text_of(session.failure().value_or("")); })
      .def("step", &Session::step)
      .def("find_neighbours", &Session::find_neighbours)
      .def("close", &Session::close);
}

py::list to_python(const TableReader::Header& header) {
  py::list columns;
  for (const auto& [name, unit, cell] : header)
    columns.append(py::make_tuple(text_of(name), text_of(unit), text_of(cell)));
  return columns;
}

void bind_table(py::module_& engine) {
  py::class_<TableReader>(engine, "Table")
      .def(py::init([](const fs::path& path, const py::function& is_header, const std::string& wanted,
                       const std::string& remedy) {
        auto table = std::make_unique<TableReader>(open_file(path, {"sphlume"}), path.string());
        table->find_header(
            [&](const TableReader::Header& header) { return is_header(to_python(header)).cast<bool>(); },
            wanted, remedy);
        return table;
      }))
      .def("header", [](const TableReader& table) { return to_python(table.header()); })
      .def("refuse_header", &TableReader::refuse_header)
      .def("read", [](TableReader& table, const std::vector<size_t>& columns) {
        return table.read(columns, {.takes_gaps = true});
      });
}

}  // namespace
}  // namespace sphlume

PYBIND11_MODULE(_engine, engine) {
  pybind11::register_exception_translator(sphlume::raise_own_errors);
  sphlume::bind_case(engine);
  sphlume::bind_session(engine);
  sphlume::bind_table(engine);
  sphlume::bind_xml(engine);
  sphlume::bind_declarations(engine);
  engine.def("take_warnings", [] {
    pybind11::list messages;
    for (const std::string& message : sphlume::take_warnings()) messages.append(sphlume::text_of(message));
    return messages;
  });
  engine.def("device_address", [](const std::string& wish, size_t turn) {
    const sphlume::DeviceInfo device = sphlume::choose_device(sphlume::list_devices(), wish, turn);
    return std::to_string(device.platform) + ":" + std::to_string(device.index);
  });
  engine.def("suggest", &sphlume::suggest);
  engine.def("known_units", &sphlume::known_units);
  engine.def("command_line", &sphlume::command_line);
}
