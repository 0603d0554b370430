// Work on the host that is shared among its cores. How it is cut up does not depend on their number, so
// neither does a result that is put together in the order of the parts.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace sphlume {

/// The cores that this process may run on.
size_t thread_count();

/// Calls `work(k)` for each k in [0, count), several at once. If any throw, that of the least k does.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

/// Calls `work(begin, end)` on the blocks of `block_size` that make up [0, count), several at once.
void share_out(size_t count, const std::function<void(size_t, size_t)>& work, size_t block_size = 1024);

/// The same, and returns what each call does, in the order of the blocks.
template <class Work>
auto map_blocks(size_t count, const Work& work, size_t block_size = 1024) {
  using Result = std::invoke_result_t<Work, size_t, size_t>;
  static_assert(!std::is_same_v<Result, bool>, "threads cannot share a vector<bool>");
  std::vector<Result> results((count + block_size - 1) / block_size);
  share_out(
      count, [&](size_t begin, size_t end) { results[begin / block_size] = work(begin, end); }, block_size);
  return results;
}

template <class T>
std::vector<T> concatenate(const std::vector<std::vector<T>>& blocks) {
  size_t count = 0;
  for (const std::vector<T>& block : blocks) count += block.size();
  std::vector<T> all;
  all.reserve(count);
  for (const std::vector<T>& block : blocks) all.insert(all.end(), block.begin(), block.end());
  return all;
}

}  // namespace sphlume
