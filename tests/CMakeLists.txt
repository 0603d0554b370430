find_package(GTest REQUIRED)

add_library(fuzz_targets STATIC fuzz/targets.cpp)
target_include_directories(fuzz_targets PUBLIC fuzz)
target_link_libraries(fuzz_targets PUBLIC sphlume_codegen sphlume_io)

# By itself, so that its fuzzer needs only the layers of geometry.
add_library(fuzz_mesh_target STATIC fuzz/mesh_target.cpp)
target_include_directories(fuzz_mesh_target PUBLIC fuzz)
target_link_libraries(fuzz_mesh_target PUBLIC sphlume_meshes)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
list(FILTER sources EXCLUDE REGEX /plan_test.cpp$)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE sphlume_setup fuzz_targets fuzz_mesh_target GTest::gmock GTest::gtest_main)
target_compile_definitions(unit_tests PRIVATE FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs")

# By itself, which shows that the plan needs no layer that knows a device.
add_library(plan_tests OBJECT unit/plan_test.cpp)
target_link_libraries(plan_tests PRIVATE sphlume_plan GTest::gmock)
target_link_libraries(unit_tests PRIVATE plan_tests)

# These link only with Clang and -fsanitize=fuzzer-no-link, as in ./bootstrap fuzz.
foreach(target formula mesh table)
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE TARGET=try_${target})
  target_link_libraries(fuzz_${target} PRIVATE $<IF:$<STREQUAL:${target},mesh>,fuzz_mesh_target,fuzz_targets>
                                               -fsanitize=fuzzer)
endforeach()

# A test builds the starter plug-in outside the tree. Here it gets the project's warnings and lint.
add_library(starter_plugin OBJECT ${PROJECT_SOURCE_DIR}/examples/plugin/cap.cpp)
target_link_libraries(starter_plugin PRIVATE sphlume_interface)

# So does the mock of other machines' OpenCL drivers.
add_library(mock_driver OBJECT cases/mock_driver.cpp)
target_link_libraries(mock_driver PRIVATE OpenCL::OpenCL)
