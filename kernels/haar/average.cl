// Writes the average of each cell. DEPTH and ROWS are 1.
__kernel __attribute__((reqd_work_group_size(WIDTH, 1, 1))) void
AverageCells(const HaarJob job, GLOBAL const char * restrict source, GLOBAL char * restrict destination)
{
  __local Offset sourceRows[HEIGHT + STEP_Y];
  const Position first = FirstOutput(job.destination, WIDTH, HEIGHT, 1);
  for (int i = get_local_id(0); i < HEIGHT + STEP_Y; i += WIDTH)
  {
    sourceRows[i] = SOURCE_OFFSET(1, first.y + i - (STEP_Y + 1) / 2);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int x = first.x + get_local_id(0);
  if (x >= job.destination.size[0])
  {
    return;
  }
  INDEX inPlane[PLANE_CORNERS];
  FOR(i, 0, PLANE_CORNERS)
  {
    inPlane[i] = SOURCE_OFFSET(0, x - (STEP_X + 1) / 2 + (i & 1) * STEP_X) +
                 SOURCE_OFFSET(2, first.z - (STEP_Z + 1) / 2 + (i >> 1) * STEP_Z);
  }
  const int    t = first.t - (job.axis[3].step + 1) / 2;
  const Offset alongT[2] = { SOURCE_OFFSET(3, t), SOURCE_OFFSET(3, t + job.axis[3].step) };
  Lane         corners[HEIGHT][BANDS];
  FOR(y, 0, HEIGHT)
  {
    const Offset alongY[2] = { sourceRows[y], sourceRows[y + STEP_Y] };
    LoadCell(source + job.source.offset, inPlane, alongY, alongT, corners[y]);
  }
  destination += job.destination.offset + x * job.destination.stride[0] + first.y * job.destination.stride[1] +
                 first.z * job.destination.stride[2] + first.t * job.destination.stride[3];
  FOR(y, 0, HEIGHT)
  {
    Lane bands[BANDS];
    Analyse(corners[y], bands);
    if (first.y + y < job.destination.size[1])
    {
      WritePixels(destination + y * job.destination.stride[1], 0, 1, DESTINATION_TYPE, bands[0]);
    }
  }
}
