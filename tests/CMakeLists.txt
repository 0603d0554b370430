find_package(GTest REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE sphlume_setup GTest::gmock GTest::gtest_main)
