// Work on the host that is shared among its cores.
#pragma once

#include <functional>

namespace sphlume {

/// Calls `work(begin, end)` on stretches that make up [0, count), several at once. If any throw, the first
/// does.
void share_out(size_t count, const std::function<void(size_t, size_t)>& work);

}  // namespace sphlume
