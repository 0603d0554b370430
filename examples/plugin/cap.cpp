// A plug-in to start from. Its tool finds a quantile of a field on the host, and caps the field at it on the
// device.
#include <algorithm>
#include <sphlume/plugin.hpp>

namespace {

using namespace sphlume::plugin;

class Cap : public Tool {
 public:
  explicit Cap(Setup& setup)
      : field_(setup.reads(setup.attribute("in").value_or("")).name),
        limit_(setup.writes(setup.attribute("limit").value_or("")).name),
        quantile_(setup.number("quantile")),
        kernel_(setup.kernel("#define FIELD " + field_ + "\n#define LIMIT " + limit_ + R"(
          __kernel void cap(__global float* FIELD, float LIMIT) {
            FIELD[get_global_id(0)] = fmin(FIELD[get_global_id(0)], LIMIT);
          })")) {
    if (quantile_ < 0 || quantile_ > 1) throw std::runtime_error("'quantile' must be from 0 to 1.");
  }

  void run(Simulation& simulation) override {
    std::vector<float> values = simulation.read<float>(field_);
    if (values.empty()) return;
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(quantile_ * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    simulation.write<float>(limit_, {*place});
    kernel_.launch({});
  }

 private:
  std::string field_, limit_;
  double quantile_;
  Kernel& kernel_;
};

}  // namespace

SPHLUME_PLUGIN(types) {
  types.push_back({.name = "cap",
                   .summary = "Lowers the values of a field that are above one of its quantiles.",
                   .attributes = {{"in", "A field of `float`", true},
                                  {"quantile", "From 0 to 1", true},
                                  {"limit", "A `Variable` that gets the quantile's value", true}},
                   .make = [](Setup& setup) { return std::make_unique<Cap>(setup); }});
}
