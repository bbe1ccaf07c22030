// Adds to `totals` how many magnitudes have their bits in each bin. The bins start at `first`, and are 2^shift wide.
// Defines: GROUP

#if REAL_TYPE == 7
typedef ulong Key;
#else
typedef uint Key;
#endif
#define BINS (1 << HISTOGRAM_BITS)

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
CountMagnitudes(GLOBAL const Key * line, Offset start, uint length, ulong first, int shift, GLOBAL uint * totals)
{
  __local uint counts[BINS];
  for (int bin = get_local_id(0); bin < BINS; bin += GROUP)
  {
    counts[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < length; i += get_global_size(0))
  {
    const Key bin = ((line[start + i] & ~(Key)0 >> 1) - (Key)first) >> shift;
    if (bin < BINS)
    {
      atomic_inc(&counts[bin]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < BINS; bin += GROUP)
  {
    if (counts[bin] > 0)
    {
      atomic_add(&totals[bin], counts[bin]);
    }
  }
}
