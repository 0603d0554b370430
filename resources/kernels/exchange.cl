// Moves the values of some slots of a field into a buffer, or out of one. A value is `words` numbers of the
// type in the kernel's name, and the buffer's part starts `at` bytes into it.

#define PACKERS(pack, unpack, word)                                                                       \
  KERNEL pack(__global const word* field, uint words, __global const uint* slots, uint first, uint count, \
              __global uchar* buffer, ulong at) {                                                         \
    __global word* part = (__global word*)(buffer + at);                                                  \
    FOR_ITEMS (k, 0, count) {                                                                             \
      for (uint w = 0; w < words; ++w)                                                                    \
        part[(size_t)k * words + w] = field[(size_t)slots[first + k] * words + w];                        \
    }                                                                                                     \
  }                                                                                                       \
  KERNEL unpack(__global word* field, uint words, __global const uint* slots, uint first, uint count,     \
                __global const uchar* buffer, ulong at) {                                                 \
    __global const word* part = (__global const word*)(buffer + at);                                      \
    FOR_ITEMS (k, 0, count) {                                                                             \
      for (uint w = 0; w < words; ++w)                                                                    \
        field[(size_t)slots[first + k] * words + w] = part[(size_t)k * words + w];                        \
    }                                                                                                     \
  }

PACKERS(pack_1, unpack_1, uchar)
PACKERS(pack_4, unpack_4, uint)
