find_package(GTest REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE sphlume_setup GTest::gmock GTest::gtest_main)

# A test builds the starter plug-in outside the tree. Here it gets the project's warnings and lint.
add_library(starter_plugin OBJECT ${PROJECT_SOURCE_DIR}/examples/plugin/cap.cpp)
target_link_libraries(starter_plugin PRIVATE sphlume_interface)
