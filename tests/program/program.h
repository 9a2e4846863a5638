/* What the tests of the program share. */
#pragma once

#include <string.h>

#include "support/picture.h"
#include "support/shell.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Cheap, yet large enough to be shared among threads. */
#define SMALL_GRID " --set volcano.grid=64 --set volcano.dye_grid=128 --set volcano.warm_up=0 "
#define ON_THE_CPU " --backend cpu --size 160x90 "

static inline void expect_text(const char *text, const char *part) {
    cr_expect(strstr(text, part), "no '%s' in: %.600s", part, text);
}
