#include "scarcity.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_long successes_left = -1;

void fail_allocation_after(long successes) { successes_left = successes; }
bool allocation_failed(void) { return atomic_exchange(&successes_left, -1) < 0; }

__attribute__((constructor)) static void read_environment(void) {
    const char *successes = getenv("ALLOCATIONS");
    if (successes) fail_allocation_after(strtol(successes, NULL, 10));
}

bool allocation_granted(void) {
    if (successes_left-- != 0) return true;
    errno = ENOMEM;
    return false;
}

/* The linker's --wrap fixes these names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-macro-parentheses) */
#define WRAP(name, parameters, arguments) \
    void *__real_##name parameters;       \
    void *__wrap_##name parameters { return allocation_granted() ? __real_##name arguments : NULL; }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(strndup, (const char *text, size_t size), (text, size))
WRAP(open_memstream, (char **text, size_t *size), (text, size))
/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-macro-parentheses) */
