/* Scene files: INI text to a recipe, and back. */
#pragma once

#include <stdio.h>

#include "report.h"

enum { MAX_FILE_MEGABYTES = 512 };

/* Says what is wrong, as "PATH:LINE: cause". */
Exit scene_file_read(const char *path, molten_recipe **recipe);
/* Every setting, with its help and range, and every event. */
void scene_file_write(const molten_recipe *recipe, FILE *file);
/* One more event. The first opens the section. */
void scene_file_write_event(const molten_event *event, bool first, FILE *file);
