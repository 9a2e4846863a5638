/* What the program can do with a scene. */
#pragma once

#include "options.h"

/* Live views load the scene themselves, as often as its file changes. */
Exit run_window(const Options *options);
Exit run_terminal(const Options *options);

Exit run_render(const Options *options, const molten_recipe *recipe);
Exit run_trace(const Options *options, const molten_recipe *recipe);
Exit run_bench(const Options *options, const molten_recipe *recipe);
