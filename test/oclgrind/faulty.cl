// One fault of each kind that tools/check must be able to find.
__kernel void
Faulty(__global int * values)
{
  __local int unset[2];
  const int   item = get_global_id(0);
  values[0] = item;
  values[1 + item] = unset[item];
  values[3 + item] = 0;
}
