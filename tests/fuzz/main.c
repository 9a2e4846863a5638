/* libFuzzer's way in. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The linker makes this one of those in targets.h. */
bool fuzz_target(const char *text);

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    char *text = strndup(data, size);
    if (text) fuzz_target(text);
    free(text);
    return 0;
}
