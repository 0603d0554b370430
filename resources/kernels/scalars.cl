// Writes scattered bytes of the block of scalars, which takes a GPU less time than a write for each scalar.

typedef struct {
  uint offsets[128];
  uchar values[128];
} Batch;

KERNEL put_bytes(Batch batch, uint count, __global uchar* scalars) {
  FOR_ITEMS (k, 0, count) scalars[batch.offsets[k]] = batch.values[k];
}
