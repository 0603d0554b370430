#include "primitives/row_copy.hpp"

#include <array>

#include "core/files.hpp"

namespace sphlume {

RowCopy::RowCopy(Device& device)
    : device_(device),
      kernel_(device.build_addressable(read_resource("kernels/row_copy.cl")).at("copy_rows")) {}

void RowCopy::operator()(const std::vector<Column>& columns, const Buffer& sources, std::uint32_t first,
                         std::uint32_t count) {
  constexpr size_t at_once = 16;
  for (size_t begin = 0; begin < columns.size() && count > 0; begin += at_once) {
    std::array<std::uint32_t, at_once> words{}, first_words{};
    kernel_.with(sources, first, count);
    for (size_t k = 0; k < at_once; ++k) {
      const Column column = begin + k < columns.size() ? columns[begin + k] : Column();
      words[k] = column.words;
      first_words[k] = column.first_word;
      kernel_.add_addressable(column.from);
      kernel_.add_addressable(column.to);
    }
    kernel_.add(words);
    kernel_.add(first_words);
    device_.launch_items(kernel_, count);
  }
}

}  // namespace sphlume
