# The module that runs hooks, and the extension module of the package. In a wheel the engine always runs inside
# Python, so nothing there links against its library or knows its path.
if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  set(python_library Python::Module)
else()
  find_package(Python 3.10 COMPONENTS Interpreter Development)
  find_package(pybind11 CONFIG)
  set(python_library Python::Python)
endif()

set(interpreter python3)
if(Python_Development.Module_FOUND AND TARGET ${python_library} AND pybind11_FOUND)
  if(NOT SKBUILD)
    set(interpreter ${Python_EXECUTABLE})
  endif()
  sphlume_module(python sphlume_interface pybind11::headers ${python_library} ${CMAKE_DL_LIBS})
  target_compile_definitions(sphlume_python PRIVATE SPHLUME_PYTHON="${interpreter}")

  sphlume_module(bindings sphlume_cli pybind11::headers Python::Module)
  set_target_properties(sphlume_bindings PROPERTIES OUTPUT_NAME _engine SUFFIX .${Python_SOABI}.so)
endif()
target_compile_definitions(sphlume_cli PRIVATE SPHLUME_PYTHON="${interpreter}")
