// The plain twins of the primitives: what each must compute, written for reading.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace sphlume::plain {

/// The null, and then its combination with the first value, the first two, and so on.
template <class T, class Result, class Combine>
std::vector<Result> scan(const std::vector<T>& values, Result null, Combine combine) {
  std::vector<Result> totals(values.size() + 1, null);
  std::inclusive_scan(values.begin(), values.end(), totals.begin() + 1, combine, null);
  return totals;
}

/// The permutation of a stable, rising sort, in which every NaN comes last.
template <class Key>
std::vector<std::uint32_t> sort_permutation(const std::vector<Key>& keys) {
  std::vector<std::uint32_t> perm(keys.size());
  std::iota(perm.begin(), perm.end(), 0);
  std::stable_sort(perm.begin(), perm.end(), [&](std::uint32_t a, std::uint32_t b) {
    return keys[a] < keys[b] || (!std::isnan(keys[a]) && std::isnan(keys[b]));
  });
  return perm;
}

template <class T>
std::vector<T> gather(const std::vector<T>& in, const std::vector<std::uint32_t>& perm) {
  std::vector<T> out(in.size());
  for (size_t k = 0; k < in.size(); ++k) out[k] = in[perm[k]];
  return out;
}

template <class T>
std::vector<T> scatter(const std::vector<T>& in, const std::vector<std::uint32_t>& perm) {
  std::vector<T> out(in.size());
  for (size_t k = 0; k < in.size(); ++k) out[perm[k]] = in[k];
  return out;
}

template <class T, class Result, class Combine>
Result reduce(const std::vector<T>& values, Result null, Combine combine) {
  return std::accumulate(values.begin(), values.end(), null, combine);
}

}  // namespace sphlume::plain
