// The order of keys, which all sorts share. The host defines KEY, the unsigned type of the keys' size,
// and SIGNED or FLOATING.

#define SIGN ((KEY)1 << (8 * sizeof(KEY) - 1))

// An unsigned number that sorts as the key does. -0 ties with +0, and every NaN comes last.
static inline KEY ordered(KEY key) {
#if defined(FLOATING)
  const KEY size = key & ~SIGN;
  const KEY infinity = sizeof(KEY) == 4 ? (KEY)0x7f800000 : (KEY)0x7ff0000000000000UL;
  return size > infinity ? ~(KEY)0 : key & SIGN ? SIGN - size : SIGN + size;
#elif defined(SIGNED)
  return key ^ SIGN;
#else
  return key;
#endif
}
