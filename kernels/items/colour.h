// Transforms of the first three components. The range has one component.

INLINE void
MixChannels(Place at, MixChannelsParameters parameters, Field source, Field destination)
{
  const Lane first = Load(source, InComponent(at, 0)) + ToReal(parameters.before);
  const Lane second = Load(source, InComponent(at, 1)) + ToReal(parameters.before);
  const Lane third = Load(source, InComponent(at, 2)) + ToReal(parameters.before);
  UNROLL_ALWAYS
  for (int c = 0; c < 3; ++c)
  {
    const Lane mixed = ToReal(parameters.matrix[3 * c]) * first + ToReal(parameters.matrix[3 * c + 1]) * second +
                       ToReal(parameters.matrix[3 * c + 2]) * third;
    Store(destination, InComponent(at, c), mixed + ToReal(parameters.after));
  }
}

// JPEG 2000's reversible colour transform: RGB to luma, blue - green and red - green.
INLINE void
ReversibleColour(Place at, ReversibleColourParameters parameters, Field source, Field destination)
{
  const Lane first = Load(source, InComponent(at, 0));
  const Lane second = Load(source, InComponent(at, 1));
  const Lane third = Load(source, InComponent(at, 2));
  if (parameters.inverse)
  {
    const Lane green = first - ShiftDown(second + third, 2) + parameters.levelShift;
    Store(destination, InComponent(at, 0), third + green);
    Store(destination, InComponent(at, 1), green);
    Store(destination, InComponent(at, 2), second + green);
  }
  else
  {
    const Lane blue = third - second;
    const Lane red = first - second;
    Store(destination, InComponent(at, 0), second + ShiftDown(blue + red, 2) - parameters.levelShift);
    Store(destination, InComponent(at, 1), blue);
    Store(destination, InComponent(at, 2), red);
  }
}
