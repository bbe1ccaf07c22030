// Runs an item kernel over a range. A group covers WIDTH x (GROUP / WIDTH * ROWS) pixels of one plane.
//
// Defines:
//   ITEM                the function, whose parameters are a struct named ITEM##Parameters
//   FIELD_ARGUMENTS     FIELD_ARGUMENT(0) FIELD_ARGUMENT(1) ...
//   FIELDS              FIELD(0, type) FIELD(1, type) ...
//   GROUP, WIDTH, ROWS

#define JOIN_NOW(first, second) first##second
#define JOIN(first, second) JOIN_NOW(first, second)
#define FIELD_ARGUMENT(n) , GLOBAL char *data##n, const FieldLayout layout##n
#define FIELD(n, type) , MakeField(data##n, layout##n, type)
#define HEIGHT (GROUP / WIDTH * ROWS)

INLINE Field
MakeField(GLOBAL char * data, FieldLayout layout, int type)
{
  const Field field = { data, layout, type };
  return field;
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
Items(const FieldLayout range, const JOIN(ITEM, Parameters) parameters FIELD_ARGUMENTS)
{
  const uint tilesX = (range.size[0] + WIDTH - 1) / WIDTH;
  const uint tilesY = (range.size[1] + HEIGHT - 1) / HEIGHT;
  uint       rest = get_group_id(0);
  Place      at;
  at.count = 1;
  at.component = rest % range.size[4];
  rest /= range.size[4];
  at.x = rest % tilesX * WIDTH + get_local_id(0) % WIDTH;
  rest /= tilesX;
  at.y = rest % tilesY * HEIGHT + get_local_id(0) / WIDTH * ROWS;
  rest /= tilesY;
  at.z = rest % range.size[2];
  at.t = rest / range.size[2];
  if (at.x < range.size[0])
  {
    for (const int end = min(at.y + ROWS, range.size[1]); at.y < end; ++at.y)
    {
      ITEM(at, parameters FIELDS);
    }
  }
}
