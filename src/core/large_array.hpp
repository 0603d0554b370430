// Arrays on the host with a value for each particle.
#pragma once

#include <memory>

namespace sphlume {

template <class T>
using LargeArray = std::unique_ptr<T[]>;  // NOLINT(*-avoid-c-arrays)

/// Asks the system to back this memory with huge pages. With pages of 4 kB, the faults at the first touch
/// take longer than filling it does.
void prefer_huge_pages(void* start, size_t bytes);

/// It is not initialised, so its pages are first touched by the threads that fill it.
template <class T>
LargeArray<T> allocate_large(size_t count) {
  LargeArray<T> array = std::make_unique_for_overwrite<T[]>(count);  // NOLINT(*-avoid-c-arrays)
  prefer_huge_pages(array.get(), count * sizeof(T));
  return array;
}

}  // namespace sphlume
