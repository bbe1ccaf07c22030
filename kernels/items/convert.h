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

// Raises the flag if a value changes by more than the tolerance.
INLINE void
ConvertChecked(Place at, ConvertCheckedParameters parameters, Field source, Field destination, Field flag)
{
  const Lane value = Load(source, at);
  Store(destination, at, value);
  const Lane change = Load(destination, at) - value;
  if (AnyLane(change != change) ||
      AnyLane((change < Splat(0) ? -change : change) > Splat(ToReal(parameters.tolerance))))
  {
    RAISE(flag.data);
  }
}
