INLINE void
Fill(Place at, FillParameters parameters, Field destination)
{
  Store(destination, at, Splat(ToReal(parameters.value)));
}

INLINE void
Convert(Place at, ConvertParameters parameters, Field source, Field destination)
{
  Store(destination, at, Load(source, at) + ToReal(parameters.addend));
}

// Raises the flag if a value changes on the way.
INLINE void
ConvertExactly(Place at, ConvertExactlyParameters parameters, Field source, Field destination, Field flag)
{
  (void)parameters;
  const Lane value = Load(source, at);
  Store(destination, at, value);
  if (AnyLane(Load(destination, at) != value))
  {
    RAISE(flag.data);
  }
}
