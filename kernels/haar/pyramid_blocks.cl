// Denoises every block as if it had no holes, and notes for each whether it has.
__kernel PYRAMID_ATTRIBUTES void
ShrinkPyramid(const HaarPyramidJob job,
              GLOBAL char * restrict sourceData,
              GLOBAL char * restrict destinationData,
              GLOBAL uchar * restrict hasHoles)
{
  __local Real means[(HAAR_PYRAMID_LEVELS - 2) * GROUP];
  const Field  source = { sourceData, job.source, SOURCE_TYPE };
  const Field  destination = { destinationData, job.destination, DESTINATION_TYPE };
  const int    width = job.destination.size[0];
  const int    height = job.destination.size[1];
  Place        at = FirstPixel(job.destination, get_group_id(0));

  Lane  pixels[4][4];
  Place from = at;
  from.x = min(at.x, width - 1) + job.origin[0];
  FOR(row, 4)
  {
    from.y = min(at.y + row, height - 1) + job.origin[1];
    LoadQuad(source, from, max(width - at.x, 1), pixels[row]);
  }
  const Lane mean = DenoiseBlock(&job, at, pixels, means);
  if (SOURCE_TYPE >= PixelFloat && get_local_id(0) == 0)
  {
    hasHoles[get_group_id(0)] = !IS_FINITE(mean);
  }
  FOR(row, 4)
  {
    if (at.y < height)
    {
      StoreQuad(destination, at, width - at.x, pixels[row]);
    }
    ++at.y;
  }
}
