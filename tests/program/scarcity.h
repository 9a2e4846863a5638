/* Stands between Molten's own code and the allocator. */
#pragma once

#include <stdbool.h>

/* Lets so many allocations succeed, and fails the next one only. $ALLOCATIONS does this for a whole program. */
void fail_allocation_after(long successes);
/* Whether that failure has happened. No more will. */
bool allocation_failed(void);
/* Counts one allocation, and says whether it may succeed. */
bool allocation_granted(void);
