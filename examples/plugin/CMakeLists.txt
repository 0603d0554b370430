# cmake -B build -DSPHLUME_INCLUDE=<Sphlume's include folder> && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(Cap LANGUAGES CXX)

find_path(SPHLUME_INCLUDE sphlume/plugin.hpp REQUIRED)
add_library(cap MODULE cap.cpp)
target_compile_features(cap PRIVATE cxx_std_20)
target_include_directories(cap PRIVATE ${SPHLUME_INCLUDE})
