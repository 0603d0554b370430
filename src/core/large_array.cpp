#include "core/large_array.hpp"

#include <sys/mman.h>

namespace sphlume {

void prefer_huge_pages(void* start, size_t bytes) {
  constexpr size_t huge_page = size_t{2} << 20;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace sphlume
