#include "cli/signals.hpp"

#include <cstdlib>

namespace sphlume {
namespace {

volatile std::sig_atomic_t caught = 0;
volatile std::sig_atomic_t impatient_bits = 0;
volatile std::sig_atomic_t impatient_status = 0;

void handle(int number) {
  if (caught != 0 && (impatient_bits >> number & 1) != 0)
    std::_Exit(impatient_status != 0 ? impatient_status : 128 + number);
  caught = number;
}

}  // namespace

void catch_signals(std::initializer_list<int> impatient, int status) {
  for (const int number : impatient) impatient_bits = impatient_bits | 1 << number;
  impatient_status = status;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, handle);
  // Past a limit on the size of files, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

int caught_signal() { return caught; }

}  // namespace sphlume
