# cmake -B build && cmake --build build
# If Sphlume is not installed, add -DSPHLUME_INCLUDE=<its include folder> to the first.
cmake_minimum_required(VERSION 3.22)
project(Cap LANGUAGES CXX)

add_library(cap MODULE cap.cpp)
if(SPHLUME_INCLUDE)
  target_compile_features(cap PRIVATE cxx_std_20)
  target_include_directories(cap PRIVATE ${SPHLUME_INCLUDE})
else()
  find_package(Sphlume REQUIRED)
  target_link_libraries(cap PRIVATE Sphlume::plugin)
endif()
