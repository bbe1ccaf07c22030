// Runs an item kernel over a range. A group covers a tile of one plane, in which each item takes a few rows.
// The tile's shape is an argument, so that images of all sizes share a program.
//
// Defines:
//   ITEM             the function, whose parameters are a struct named ITEM##Parameters
//   FIELD_ARGUMENTS  FIELD_ARGUMENT(0) FIELD_ARGUMENT(1) ...
//   FIELDS           FIELD(0, type) FIELD(1, type) ...
//   GROUP, MOST_ROWS
//   OVERLAPS_ROWS    optional, for a short function that writes nothing that it reads: the rows load together

// A program may have this file several times.
#ifndef JOIN
#  ifdef OVERLAPS_ROWS
#    define RESTRICT restrict
#  else
#    define RESTRICT
#    define OVERLAPS_ROWS 0
#  endif

#  define JOIN_NOW(first, second) first##second
#  define JOIN(first, second) JOIN_NOW(first, second)
#  define FIELD_ARGUMENT(n) , GLOBAL char *RESTRICT data##n, const FieldLayout layout##n
#  define FIELD(n, type) , MakeField(data##n, layout##n, type)

INLINE Field
MakeField(GLOBAL char * data, FieldLayout layout, int type)
{
  const Field field = { data, layout, type };
  return field;
}
#endif

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
Items(const FieldLayout range, const ItemTiling tiling, const JOIN(ITEM, Parameters) parameters FIELD_ARGUMENTS)
{
  const uint item = get_local_id(0);
  uint       tileX = get_group_id(0);
  Place      at = { 0, 0, get_group_id(2), 0, 0, 1 };
  // A division costs a short function much of its time.
  if (range.size[4] > 1)
  {
    at.component = tileX % range.size[4];
    tileX /= range.size[4];
  }
  if (range.size[3] > 1)
  {
    at.t = (uint)at.z / range.size[2];
    at.z = (uint)at.z % range.size[2];
  }
  at.x = (tileX << tiling.widthBits) + (item & ((1 << tiling.widthBits) - 1));
  at.y = ((uint)get_group_id(1) * (GROUP >> tiling.widthBits) + (item >> tiling.widthBits)) * tiling.rows;
  const int end = at.x < range.size[0] ? min(at.y + tiling.rows, range.size[1]) : 0;
  if (OVERLAPS_ROWS && end - at.y == MOST_ROWS)
  {
    UNROLL
    for (int row = 0; row < MOST_ROWS; ++row, ++at.y)
    {
      ITEM(at, parameters FIELDS);
    }
  }
  NEVER_UNROLL
  for (; at.y < end; ++at.y)
  {
    ITEM(at, parameters FIELDS);
  }
}
