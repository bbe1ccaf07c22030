// Writes the average of each cell. An item takes HEIGHT cells along y.
__kernel __attribute__((reqd_work_group_size(WIDTH, 1, 1))) void
AverageCells(const HaarJob job, GLOBAL const char * restrict source, GLOBAL char * restrict destination)
{
  // The boundary rule runs once for each row, not once for each sample.
  __local INDEX rows[HEIGHT][2];
  __local INDEX planes[2][2];
  Position      at = FirstOutput(job.destination, WIDTH, HEIGHT, 1);
  const int     item = get_local_id(0);
  const int     far = item % 2;
  if (item < 2 * HEIGHT)
  {
    rows[item / 2][far] = SOURCE_INDEX(1, at.y + item / 2 - (STEP_Y + 1) / 2 + far * STEP_Y);
  }
  if (item < 2)
  {
    planes[0][far] = SOURCE_INDEX(2, at.z - (STEP_Z + 1) / 2 + far * STEP_Z);
    planes[1][far] = START(source, SOURCE_TYPE) + SOURCE_INDEX(3, at.t - (STEP_T + 1) / 2 + far * STEP_T);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  at.x += item;
  if (at.x >= job.destination.size[0])
  {
    return;
  }
  const int   x = at.x + job.axis[0].origin - (STEP_X + 1) / 2;
  const INDEX alongX[2] = { SOURCE_INDEX(0, x) + planes[1][0], SOURCE_INDEX(0, x + STEP_X) + planes[1][0] };
  INDEX       inPlane[PLANE_CORNERS];
  FOR(i, 0, PLANE_CORNERS)
  {
    inPlane[i] = alongX[i & 1] + planes[0][i >> 1];
  }
  Lane corners[HEIGHT][BANDS];
  FOR(y, 0, HEIGHT)
  {
    LoadCell(source, inPlane, rows[y][0], rows[y][1], planes[1][1] - planes[1][0], corners[y]);
  }
  const INDEX first = INDEX_OF(destination, at, DESTINATION_TYPE);
  FOR(y, 0, HEIGHT)
  {
    Lane bands[BANDS];
    Analyse(corners[y], bands);
    if (at.y + y < job.destination.size[1])
    {
      WRITE(destination, first + y * STRIDE(destination, 1, DESTINATION_TYPE), bands[0]);
    }
  }
}
