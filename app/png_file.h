#pragma once

#include "output_file.h"

/* Writes opaque RGBA pixels as an sRGB PNG. */
Exit png_file_write(OutputFile *file, const molten_pixels *pixels, int width, int height);
/* The same, keeping their straight alpha. */
Exit png_file_write_with_alpha(OutputFile *file, const molten_pixels *pixels, int width, int height);
