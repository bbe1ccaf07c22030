// How an item kernel reaches its images. An item is one pixel on a device, and a run of pixels along x on the CPU.

typedef struct
{
  GLOBAL char * data;
  FieldLayout   layout;
  int           type;
} Field;

typedef struct
{
  int x, y, z, t, component;
  int count; // lanes in use
} Place;

INLINE GLOBAL char *
AddressOf(Field field, Place at)
{
  return field.data + field.layout.offset + at.x * field.layout.stride[0] + at.y * field.layout.stride[1] +
         at.z * field.layout.stride[2] + at.t * field.layout.stride[3] + at.component * field.layout.stride[4];
}

INLINE Lane
Load(Field field, Place at)
{
  return ReadPixels(AddressOf(field, at), field.layout.stride[0], at.count, field.type);
}

INLINE void
Store(Field field, Place at, Lane value)
{
  WritePixels(AddressOf(field, at), field.layout.stride[0], at.count, field.type, value);
}

// As Load, for a place whose x may lie outside the field.
INLINE Lane
LoadExtended(Field field, Place at, int boundary)
{
  if (at.x >= 0 && at.x + at.count <= field.layout.size[0])
  {
    return Load(field, at);
  }
  Lane  lanes = Splat(0);
  Place one = at;
  one.count = 1;
  for (int i = 0; i < at.count; ++i)
  {
    one.x = ExtendedIndex(at.x + i, field.layout.size[0], boundary);
    if (one.x >= 0)
    {
      LANE(lanes, i) = LANE(Load(field, one), 0);
    }
  }
  return lanes;
}

// An entry of a table that Executor::Table made, in the arithmetic type.
INLINE Real
Entry(Field table, int index)
{
  return ((GLOBAL const Real *)(table.data + table.layout.offset))[index];
}

INLINE Place
InComponent(Place at, int component)
{
  at.component = component;
  return at;
}
