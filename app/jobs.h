/* What the program can do with a scene. */
#pragma once

#include "options.h"

Exit run_window(const Options *options, const molten_recipe *recipe);
Exit run_render(const Options *options, const molten_recipe *recipe);
Exit run_trace(const Options *options, const molten_recipe *recipe);
Exit run_bench(const Options *options, const molten_recipe *recipe);
