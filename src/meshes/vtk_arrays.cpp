#include "meshes/vtk_arrays.hpp"

#include <fmt/format.h>
#include <lz4.h>
#include <lzma.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <memory>
#include <utility>
#include <xercesc/util/Base64.hpp>

namespace sphlume {
namespace {

/// No array is this many times as large as its whole file, so a file that claims more is refused before it
/// takes the memory.
constexpr double best_compression = 200;

constexpr Encoding native_order =
    std::endian::native == std::endian::little ? Encoding::little_endian : Encoding::big_endian;

/// A header and its data are encoded apart, so the padding that ends base64 may come in the middle.
std::string decode_base64(std::string letters, const std::string& file) {
  // Xerces counts in int, so it gets a part at a time.
  constexpr size_t most_at_once = size_t{4} << 20;
  std::erase_if(letters, [](unsigned char letter) { return letter <= ' '; });
  std::string bytes;
  for (std::string_view text = letters; !text.empty();) {
    const std::string_view next = text.substr(0, most_at_once);
    const std::string part(next.substr(0, next.find_first_not_of('=', next.find('='))));
    text.remove_prefix(part.size());
    XMLSize_t size = 0;
    const auto release = [](XMLByte* data) { ::operator delete(data); };
    const std::unique_ptr<XMLByte, decltype(release)> decoded(
        xercesc::Base64::decode(reinterpret_cast<const XMLByte*>(part.c_str()), &size));
    if (!decoded) refuse_mesh({file}, "an array is cut short, or is not in base64");
    bytes.append(reinterpret_cast<const char*>(decoded.get()), size);
  }
  return bytes;
}

/// Returns whether the block unpacks to exactly `size` bytes.
bool unpack_block(const std::string& compressor, std::string_view block, char* out, size_t size) {
  const auto* source = reinterpret_cast<const unsigned char*>(block.data());
  auto* target = reinterpret_cast<unsigned char*>(out);
  if (compressor == "vtkZLibDataCompressor") {
    uLongf written = size;
    return uncompress(target, &written, source, block.size()) == Z_OK && written == size;
  }
  if (compressor == "vtkLZ4DataCompressor") {
    return std::max(size, block.size()) <= LZ4_MAX_INPUT_SIZE &&
           LZ4_decompress_safe(block.data(), out, static_cast<int>(block.size()), static_cast<int>(size)) ==
               static_cast<int>(size);
  }
  std::uint64_t most_memory = 128 << 20;  // twice what LZMA's highest level needs
  size_t read = 0;
  size_t written = 0;
  return compressor == "vtkLZMADataCompressor" &&
         lzma_stream_buffer_decode(&most_memory, 0, nullptr, source, &read, block.size(), target, &written,
                                   size) == LZMA_OK &&
         written == size;
}

size_t within_reason(double bytes, const VtkStorage& storage) {
  if (!(bytes <= (1 << 20) + best_compression * static_cast<double>(storage.bytes.size)))
    refuse_mesh({storage.file}, "an array claims far more data than the file can hold");
  return static_cast<size_t>(std::max(bytes, 0.0));
}

/// An array that is not text: a header of sizes, and then its data.
class BinaryArray {
 public:
  BinaryArray(const VtkStorage& storage, StoredBytes bytes, size_t start)
      : storage_(storage),
        bytes_(std::move(bytes)),
        at_(start),
        order_(attribute_of(storage.root, "byte_order") == "BigEndian" ? Encoding::big_endian
                                                                       : Encoding::little_endian),
        compressor_(attribute_of(storage.root, "compressor")) {}

  /// Counts in bytes. It may give fewer, and can be called once.
  std::string read(size_t first, size_t end, size_t number_bytes) {
    std::string data = compressor_.empty() ? read_plain(first, end) : read_blocks(first, end);
    for (size_t k = number_bytes; order_ != native_order && k <= data.size(); k += number_bytes)
      std::reverse(&data[k - number_bytes], &data[k]);
    return data;
  }

 private:
  /// Passes over so many bytes, and returns where they start.
  size_t pass(double count) {
    if (count > static_cast<double>(bytes_.size - at_))
      refuse_mesh({storage_.file}, "the file is cut short, in the middle of its data");
    return std::exchange(at_, at_ + static_cast<size_t>(count));
  }

  std::vector<double> read_sizes(double count) {
    const NumberType type{NumberType::Kind::unsigned_integer,
                          attribute_of(storage_.root, "header_type") == "UInt64" ? 8U : 4U};
    const size_t start = pass(count * static_cast<double>(type.bytes));
    const std::string header = bytes_.part(start, at_);
    std::vector<double> sizes;
    for (Scanner in(header, storage_.file); !in.rest().empty();) sizes.push_back(in.number(type, order_));
    return sizes;
  }

  std::string read_plain(size_t first, size_t end) {
    const size_t start = pass(read_sizes(1).front());
    return bytes_.part(start + first, std::min(start + end, at_));
  }

  /// The header has the number of blocks, their size, that of the last if it is shorter, and each packed
  /// size.
  std::string read_blocks(size_t first, size_t end) {
    const std::vector<double> header = read_sizes(3);
    const std::vector<double> packed = read_sizes(header[0]);
    std::string data;
    size_t reached = 0;
    for (size_t k = 0; k < packed.size() && reached < end; ++k) {
      const double size = k + 1 == packed.size() && header[2] > 0 ? header[2] : header[1];
      const size_t block_start =
          std::exchange(reached, within_reason(static_cast<double>(reached) + size, storage_));
      const size_t start = pass(packed[k]);
      if (reached <= first) continue;
      std::string block(reached - block_start, '\0');
      if (!unpack_block(compressor_, bytes_.part(start, at_), block.data(), block.size())) {
        refuse_mesh({storage_.file},
                    fmt::format("an array is damaged, and cannot be unpacked by '{}'", compressor_));
      }
      const size_t from = std::max(first, block_start);
      data.append(block, from - block_start, end - from);
    }
    return data;
  }

  const VtkStorage& storage_;
  StoredBytes bytes_;
  size_t at_;
  Encoding order_;
  std::string compressor_;
};

/// A whole number is not taken through a double, which has too few digits for an id.
void append_number(std::string_view word, const NumberType& type, const Scanner& in, std::string& bytes) {
  const auto append = [&](auto number) {
    const size_t unused = native_order == Encoding::big_endian ? sizeof number - type.bytes : 0;
    bytes.append(reinterpret_cast<const char*>(&number) + unused, type.bytes);
  };
  if (type.kind == NumberType::Kind::real)
    return type.bytes == 8 ? append(in.parse(word)) : append(static_cast<float>(in.parse(word)));
  const auto append_whole = [&](auto number, size_t bits) {
    const auto [end, error] = std::from_chars(word.begin() + word.starts_with('+'), word.end(), number);
    const bool fits = bits == 64 || number >> bits == (std::cmp_less(number, 0) ? ~decltype(number){} : 0);
    if (error != std::errc() || end != word.end() || !fits)
      in.refuse_word(word, "a whole number of the array's type");
    append(number);
  };
  type.kind == NumberType::Kind::signed_integer ? append_whole(std::int64_t{}, 8 * type.bytes - 1)
                                                : append_whole(std::uint64_t{}, 8 * type.bytes);
}

/// Counts in bytes, as they will be.
std::string read_text(const VtkArray& array, const NumberType& type, size_t first, size_t end,
                      const std::string& file) {
  Scanner in(array.text, file);
  in.forget_lines();
  for (size_t k = 0; k < first && !in.rest().empty(); k += type.bytes) in.word();
  std::string bytes;
  while (first + bytes.size() < end) append_number(in.word(), type, in, bytes);
  return bytes;
}

NumberType type_of(const VtkArray& array, const std::string& file) {
  const std::optional<NumberType> type = array.type();
  if (!type) refuse_mesh({file}, "an array of points or cells is missing, or has no type of number");
  return *type;
}

}  // namespace

StoredBytes StoredBytes::of(std::string_view bytes) {
  return {bytes.size(),
          [bytes](size_t first, size_t count) { return std::string(bytes.substr(first, count)); }};
}

std::string StoredBytes::part(size_t first, size_t end) const {
  end = std::min(end, size);
  return first < end ? read(first, end - first) : "";
}

std::string attribute_of(const XmlAttributes& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return found == attributes.end() ? "" : found->second;
}

size_t VtkStorage::whole_number(const XmlAttributes& attributes, const std::string& name) const {
  const std::string text = attribute_of(attributes, name);
  const std::string_view digits = Scanner(text, file).word();
  size_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (!digits.empty() && (error != std::errc() || end != digits.end()))
    refuse_mesh({file}, fmt::format("its '{}' is not a whole number", name));
  return number;
}

std::string VtkStorage::read_exactly(const VtkArray& array, double first, double end) const {
  const NumberType type = type_of(array, file);
  const size_t from = within_reason(std::ceil(first) * static_cast<double>(type.bytes), *this);
  const size_t to = within_reason(std::ceil(end) * static_cast<double>(type.bytes), *this);
  const std::string format = attribute_of(array.attributes, "format");
  if (format == "ascii") return read_text(array, type, from, to, file);

  const auto read_binary = [&](const StoredBytes& stored, size_t start) {
    std::string data = BinaryArray(*this, stored, start).read(from, to, type.bytes);
    if (from + data.size() < to) refuse_mesh({file}, "the file is cut short, in the middle of its data");
    return data;
  };
  const auto read_base64 = [&](std::string text) {
    text.resize(std::min(text.size(), text.find('<')));
    return read_binary(StoredBytes::of(decode_base64(std::move(text), file)), 0);
  };
  if (format != "appended") return read_base64(array.text);
  const size_t offset = whole_number(array.attributes, "offset");
  const size_t room = bytes.size - appended;
  if (offset >= room) refuse_mesh({file}, "the file is cut short before one of its arrays");
  const auto next = offsets.upper_bound(offset);
  const StoredBytes up_to_next{appended + (next == offsets.end() ? room : std::min(*next, room)), bytes.read};
  return is_appended_raw ? read_binary(up_to_next, appended + offset)
                         : read_base64(up_to_next.part(appended + offset, bytes.size));
}

std::vector<double> VtkStorage::read(const VtkArray& array, double first, double end) const {
  const NumberType type = type_of(array, file);
  const std::string data = read_exactly(array, first, end);
  Scanner in(data, file);
  std::vector<double> values(data.size() / type.bytes);
  for (double& value : values) value = in.number(type, native_order);
  return values;
}

}  // namespace sphlume
