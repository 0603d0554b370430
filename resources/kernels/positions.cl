// Positions in metres, for tools that take whole buffers. Follows formulas.cl.

static inline vec in_metres(position stored, vec origin, real unit) {
#if DIMS == 2
  return fma(TO_REAL(2)(stored), (vec)unit, origin);
#else
  return fma(TO_REAL(3)(stored), (vec)unit, origin);
#endif
}

KERNEL decode(__global position* r, __global vec* metres, uint count, vec origin, real unit,
              __global uchar* scalars, int4 start, int4 period) {
  FOR_ITEMS (i, 0, count) metres[i] = in_metres(r[i], origin, unit);
}

// Moves each particle by the change in its copy, so that one which was left alone keeps every bit.
KERNEL encode(__global position* r, __global vec* metres, uint count, vec origin, real unit,
              __global uchar* scalars, int4 start, int4 period) {
  FOR_ITEMS (i, 0, count) {
    position p = r[i];
    const vec move = (metres[i] - in_metres(p, origin, unit)) / unit;
    p.x = shift(p.x, move.x, start.x, period.x, i, scalars);
    p.y = shift(p.y, move.y, start.y, period.y, i, scalars);
#if DIMS == 3
    p.z = shift(p.z, move.z, start.z, period.z, i, scalars);
#endif
    r[i] = p;
  }
}
