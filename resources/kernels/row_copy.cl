// See src/primitives/row_copy.hpp.

#define EACH_COLUMN(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(a) X(b) X(c) X(d) X(e) X(f)
#define BUFFERS(k) ADDRESSABLE(uint, from##k), ADDRESSABLE(uint, to##k),
#define COPY(k)                         \
  OPEN_BUFFER(uint, from##k);           \
  OPEN_BUFFER(uint, to##k);             \
  for (uint w = 0; w < words.s##k; ++w) \
    to##k[row * words.s##k + w] = from##k[first_words.s##k + source * words.s##k + w];

KERNEL copy_rows(__global const uint* sources, uint first, uint count, EACH_COLUMN(BUFFERS) uint16 words,
                 uint16 first_words) {
  FOR_ITEMS (item, 0, count) {
    const size_t row = first + item, source = sources ? sources[item] : 0;
    EACH_COLUMN(COPY)
  }
}
