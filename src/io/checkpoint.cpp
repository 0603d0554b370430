#include "io/checkpoint.hpp"

#include <fmt/format.h>

#include "core/files.hpp"
#include "io/hdf.hpp"

namespace sphlume {
namespace {

/// Every earlier version must go on loading: tests/cases/stored has a checkpoint of each.
constexpr std::int32_t format_version = 1;
constexpr const char* version_name = "sphlume_checkpoint_version";

class Writer : public Archive {
 public:
  explicit Writer(const H5::H5File& file) : root_(file.openGroup("/")) {
    root_.createAttribute(version_name, hdf::type_of(Number::i32), H5::DataSpace())
        .write(hdf::type_of(Number::i32), &format_version);
  }

  [[nodiscard]] bool is_loading() const override { return false; }

  bool exchange(const std::string& path, Number number, size_t columns,
                std::vector<std::byte>& values) override {
    exchange_part(path, number, columns, values, {0, values.size() / Type{number}.bytes() / columns});
    return true;
  }

  std::optional<size_t> exchange_part(const std::string& path, Number number, size_t columns,
                                      std::span<std::byte> values, const Part& part) override {
    const size_t bytes = part.rows * columns * Type{number}.bytes();
    // Checksums cost some kilobytes for each dataset.
    hdf::put(root_, path, {number, values, columns, part.first_row, part.rows},
             bytes > 1024 ? hdf::Packing::checksummed : hdf::Packing::plain);
    return bytes;
  }

 private:
  H5::Group root_;
};

/// For the ranks that take part in saving, and write nothing.
class Bystander : public Archive {
 public:
  [[nodiscard]] bool is_loading() const override { return false; }
  bool exchange(const std::string& /*path*/, Number /*number*/, size_t /*columns*/,
                std::vector<std::byte>& /*values*/) override {
    return true;
  }
  std::optional<size_t> exchange_part(const std::string& /*path*/, Number /*number*/, size_t /*columns*/,
                                      std::span<std::byte> /*values*/, const Part& /*part*/) override {
    return std::nullopt;
  }
};

CaseError damaged(const Location& where) {
  return {
      where,
      "this checkpoint is damaged, or is not Sphlume's. Put a good copy in its place, or start again with "
      "--overwrite."};
}

class Reader : public Archive {
 public:
  explicit Reader(const std::filesystem::path& path) : file_(hdf::open_file(path)) {
    where = {path.string()};
    std::int32_t version = 0;
    file_.openGroup("/").openAttribute(version_name).read(hdf::type_of(Number::i32), &version);
    if (version <= format_version) return;
    throw CaseError(where,
                    fmt::format("this checkpoint has format version {}, and this Sphlume reads up to {}. "
                                "Resume it with a later Sphlume.",
                                version, format_version));
  }

  [[nodiscard]] bool is_loading() const override { return true; }

  bool exchange(const std::string& path, Number number, size_t /*columns*/,
                std::vector<std::byte>& values) override {
    return visit(path, [&](const H5::DataSet& set) {
      values.resize(set.getSpace().getSimpleExtentNpoints() * Type{number}.bytes());
      if (!values.empty()) set.read(values.data(), hdf::type_of(number));
    });
  }

  std::optional<size_t> exchange_part(const std::string& path, Number number, size_t columns,
                                      std::span<std::byte> values, const Part& part) override {
    std::optional<size_t> bytes;
    visit(path, [&](const H5::DataSet& set) {
      bytes = set.getSpace().getSimpleExtentNpoints() * Type{number}.bytes();
      if (values.empty() || bytes != part.rows * columns * Type{number}.bytes()) return;
      const auto [in_memory, in_file] = hdf::select(set, {number, values, columns, part.first_row});
      set.read(values.data(), hdf::type_of(number), in_memory, in_file);
    });
    return bytes;
  }

 private:
  /// Returns whether there is such a dataset.
  bool visit(const std::string& path, const std::function<void(const H5::DataSet&)>& read) {
    try {
      if (!hdf::exists(file_, path)) return false;
      read(file_.openDataSet(path));
      return true;
    } catch (const H5::Exception&) {
      throw damaged(where);
    }
  }

  H5::H5File file_;
};

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const Ranks& ranks,
                      const std::function<void(const State&)>& save) {
  if (Bystander nowhere; !ranks.is_first()) return save(State(nowhere));
  replace_file(path, [&](const std::filesystem::path& temporary) {
    hdf::write_file(temporary, [&](const H5::H5File& file) {
      Writer writer(file);
      save(State(writer));
    });
    flush_to_disk(temporary);
  });
}

std::unique_ptr<Archive> open_checkpoint(const std::filesystem::path& path) {
  try {
    return std::make_unique<Reader>(path);
  } catch (const H5::Exception&) {
    throw damaged({path.string()});
  }
}

}  // namespace sphlume
