// Ends what TargetBegin.h began.
#if GPUFILTERS_VECTOR_BYTES > 16
#  ifdef __clang__
#    pragma clang attribute pop
#  else
#    pragma GCC pop_options
#  endif
#endif
