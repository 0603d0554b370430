// Positions in metres, for tools that take whole buffers. Follows formulas.cl.

static inline vec in_metres(position stored, vec origin, float quantum) {
#if DIMS == 2
  return fma(convert_float2(stored), (vec)quantum, origin);
#else
  return fma(convert_float3(stored), (vec)quantum, origin);
#endif
}

KERNEL decode(__global position* r, __global vec* metres, uint count, vec origin, float quantum,
              __global uchar* scalars) {
  FOR_ITEMS (i, 0, count) metres[i] = in_metres(r[i], origin, quantum);
}

// Moves each particle by the change in its copy, so that one which was left alone keeps every bit.
KERNEL encode(__global position* r, __global vec* metres, uint count, vec origin, float quantum,
              __global uchar* scalars) {
  FOR_ITEMS (i, 0, count) {
    position p = r[i];
    const vec move = (metres[i] - in_metres(p, origin, quantum)) / quantum;
    p.x = shift(p.x, move.x, PERIOD_STARTS.x, PERIODS.x, i, scalars);
    p.y = shift(p.y, move.y, PERIOD_STARTS.y, PERIODS.y, i, scalars);
#if DIMS == 3
    p.z = shift(p.z, move.z, PERIOD_STARTS.z, PERIODS.z, i, scalars);
#endif
    r[i] = p;
  }
}
