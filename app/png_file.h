#pragma once

#include "output_file.h"

/* Writes opaque RGBA pixels as an sRGB PNG. */
Exit png_file_write(OutputFile *file, const molten_pixels *pixels, int width, int height);
