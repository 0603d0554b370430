// Writes a few new rows in each of many buffers, with few launches.
#pragma once

#include "device/device.hpp"

namespace sphlume {

class RowCopy {
 public:
  /// Rows are whole numbers of 32-bit words.
  struct Column {
    Buffer from, to;
    std::uint32_t words = 0;
    /// Where the rows of `from` start.
    std::uint32_t first_word = 0;
  };

  explicit RowCopy(Device& device);

  /// The rows from `first` on get those whose numbers are in `sources`; or all get the first, if that is an
  /// empty buffer.
  void operator()(const std::vector<Column>& columns, const Buffer& sources, std::uint32_t first,
                  std::uint32_t count);

 private:
  Device& device_;
  Kernel kernel_;
};

}  // namespace sphlume
