#include "png_file.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

static void give_up(png_structp png, png_const_charp message) {
    const OutputFile *file = png_get_error_ptr(png);
    say("cannot write %s: %s", file->name, ferror(file->stream) ? strerror(errno) : message);
    png_longjmp(png, 1);
}

static bool encode(png_structp png, png_infop info, const molten_pixels *pixels, int width, int height,
                   int colour_type) {
    if (setjmp(png_jmpbuf(png))) return false;
    /* On dithered pictures these are several times as fast as libpng's defaults. */
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8, colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    if (colour_type == PNG_COLOR_TYPE_RGB) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < (size_t)height; y++) png_write_row(png, (png_const_bytep)pixels->data + y * pixels->stride);
    png_write_end(png, NULL);
    return true;
}

static Exit write_as(int colour_type, OutputFile *file, const molten_pixels *pixels, int width, int height) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, file, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    Exit result = info ? DONE : failed("out of memory");
    if (result == DONE) {
        png_init_io(png, file->stream);
        result = encode(png, info, pixels, width, height, colour_type) ? DONE : FAILED;
    }
    png_destroy_write_struct(&png, &info);
    return result;
}

Exit png_file_write(OutputFile *file, const molten_pixels *pixels, int width, int height) {
    return write_as(PNG_COLOR_TYPE_RGB, file, pixels, width, height);
}

Exit png_file_write_with_alpha(OutputFile *file, const molten_pixels *pixels, int width, int height) {
    return write_as(PNG_COLOR_TYPE_RGBA, file, pixels, width, height);
}
