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
    // Checksums cost some kilobytes for each dataset.
    const bool is_large = values.size() > 1024;
    hdf::put(root_, path, {number, values, columns},
             is_large ? hdf::Packing::checksummed : hdf::Packing::plain);
    return true;
  }

 private:
  H5::Group root_;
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
    try {
      for (size_t end = 0; end != std::string::npos;) {
        end = path.find('/', end + 1);
        if (!file_.nameExists(path.substr(0, end))) return false;
      }
      const H5::DataSet set = file_.openDataSet(path);
      values.resize(set.getSpace().getSimpleExtentNpoints() * Type{number}.bytes());
      if (!values.empty()) set.read(values.data(), hdf::type_of(number));
      return true;
    } catch (const H5::Exception&) {
      throw damaged(where);
    }
  }

 private:
  H5::H5File file_;
};

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const std::function<void(const State&)>& save) {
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
