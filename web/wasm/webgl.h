/* WebGL2, as a molten_gl_loader. */
#pragma once

#include <molten/molten.h>

molten_gl_function webgl_load(const char *name);
