// Bounds on a case's text, far above real use. They keep a refusal quick and small; docs/cases.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sphlume::limits {

inline constexpr size_t case_file_bytes = 16 << 20;
/// Elements and attributes, in all files together.
inline constexpr size_t nodes_in_case = 100'000;
inline constexpr size_t element_depth = 64;
inline constexpr size_t include_depth = 64;
inline constexpr size_t case_files = 1000;
inline constexpr size_t variables = 10'000;
inline constexpr size_t tools = 2000;
inline constexpr size_t probes = 10'000;

inline constexpr size_t formula_bytes = 100'000;
inline constexpr int formula_depth = 400;
/// With the functions that a formula calls and the variables that it needs put in.
inline constexpr int expanded_depth = 2000;
inline constexpr size_t expanded_operations = 1'000'000;
/// Variables that need variables, and functions that call functions.
inline constexpr size_t reference_depth = 100;
inline constexpr int series_terms = 1000;

inline constexpr int lines_above_header = 1000;
inline constexpr size_t table_line_bytes = 1 << 20;

inline constexpr size_t mistakes_shown = 20;

}  // namespace sphlume::limits
