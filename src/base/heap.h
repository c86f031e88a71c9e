// Hints to the C library's allocator. They do nothing where that is not glibc's.
#pragma once

namespace tbforge {

// Lets the heap grow in large strides. By default a thread's grows by a system call per page.
// It also joins freed blocks at once, while they are in the cache.
void TuneHeap();

// Faults on small pages take a fifth of a large conversion. Where the kernel gives huge ones only
// on request, glibc makes it only if told so in the environment at start-up. So this starts the
// program anew with GLIBC_TUNABLES set, unless it is set already. It returns if it does not.
void RestartWithHugePages(char** argv);

// Gives the system back the holes between what is still in use.
void ReturnFreeHeap();

}  // namespace tbforge
