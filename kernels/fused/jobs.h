// The arguments of the kernels in this folder.

// A band's v is y, and its outer axes are the component, z and t.
typedef struct
{
  Band whole;    // the source, or the destination if the pass merges
  Band bands[8]; // the other side, numbered 4 * (z is odd) + 2 * (y is odd) + (x is odd)
  Line x;
  Line y;
  Line z;
  int  components;
  int  runs;      // into which z is cut
  int  runLength; // even
} VolumeJob;

enum
{
  MaximumFusedLevels = 2
};

// Levels count from 0, the finest.
typedef struct
{
  Band image;
  Band bands[1 + 3 * MaximumFusedLevels]; // the last approximation, then the three details of each level
  Line x[MaximumFusedLevels];
  Line v[MaximumFusedLevels];
  int  outer[3];
  int  runLength; // the rows of the image that a group splits
} PyramidJob;

// The part of a level that one group makes. It covers the group's own part, and the halo of the next level.
typedef struct
{
  int level;
  int left;   // columns before the group's own
  int top;    // likewise
  int width;  // outputs
  int height; // when splitting, of one step
  int pitch;  // of the tile
  int tile;   // where that starts in local memory, when splitting
} LevelPlan;
