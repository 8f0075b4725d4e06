// Rust takes its random numbers from a library of Windows 10 that Wine 8 lacks. This stands in for it
// in tests, and is never shipped.

#include <stddef.h>

unsigned char SystemFunction036(void *bytes, unsigned long count);

int ProcessPrng(void *bytes, size_t count) { return SystemFunction036(bytes, (unsigned long)count); }
