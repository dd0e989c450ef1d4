"""What the runtime tests and the benchmarks share: paths, runtimes, programs, processes."""
