// Writes scattered bytes of the block of scalars, which takes a GPU less time than a write for each scalar.

// An entry has an offset above its byte. They come as vectors, since Mesa cannot index into an argument.
KERNEL put_bytes(ulong16 a, ulong16 b, ulong16 c, ulong16 d, ulong16 e, ulong16 f, uint count,
                 __global uchar* scalars) {
  FOR_ITEMS (k, 0, count) {
    const ulong16 part = k < 16 ? a : k < 32 ? b : k < 48 ? c : k < 64 ? d : k < 80 ? e : f;
    const ulong entry = shuffle(part, (ulong2)(k % 16)).x;
    scalars[entry >> 8] = (uchar)entry;
  }
}
