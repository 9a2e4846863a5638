/* Files by their descriptors, with no buffer between. */
#pragma once

#include "report.h"

/* Opens a file for the program's own use, under $TMPDIR. It is gone once it is closed. */
Exit scratch_open(int *file);
/* Returns false with errno set, which is EINTR if `give_up`, which may be NULL, said to stop. */
bool write_all(int file, const void *bytes, size_t size, bool (*give_up)(void));
