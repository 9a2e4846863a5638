/* Scene files: INI text to a recipe, and back. */
#pragma once

#include <stdio.h>

#include "report.h"

/* Says what is wrong, as "PATH:LINE: cause". */
Exit scene_file_read(const char *path, molten_recipe **recipe);
/* Every setting, with its help and range, and every event. */
void scene_file_write(const molten_recipe *recipe, FILE *file);
