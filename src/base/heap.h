// Hints to the C library's allocator. They do nothing where that is not glibc's.
#pragma once

namespace tbforge {

// Lets the heap grow in large strides. By default a thread's grows by a system call per page.
void TuneHeap();

// Gives the system back the holes between what is still in use.
void ReturnFreeHeap();

}  // namespace tbforge
