"""Gives kernels eight-wide vectors of numbers, which compile to the processor's SIMD instructions."""
