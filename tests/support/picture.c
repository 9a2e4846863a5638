#include "support/picture.h"

#include <criterion/criterion.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>

Picture picture_create(int width, int height) {
    const Picture picture = {width, height, calloc((size_t)width * (size_t)height, sizeof *picture.pixels)};
    if (!picture.pixels) abort();
    return picture;
}

Picture picture_read(const char *png_path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&png, png_path), "%s: %s", png_path, png.message);
    png.format = PNG_FORMAT_RGBA;
    const Picture picture = picture_create((int)png.width, (int)png.height);
    cr_assert(png_image_finish_read(&png, NULL, picture.pixels, 0, NULL), "%s: %s", png_path, png.message);
    return picture;
}

void picture_free(Picture picture) { free(picture.pixels); }

static double mean_of_box(Picture picture, int channel, int left, int top, int right, int bottom) {
    double sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) sum += picture.pixels[y * picture.width + x][channel];
    return sum / (right - left) / (bottom - top);
}

Picture picture_shrunk(Picture picture, int factor) {
    const Picture small = picture_create(picture.width / factor, picture.height / factor);
    for (int i = 0; i < small.width * small.height; i++) {
        const int x = i % small.width * factor, y = i / small.width * factor;
        for (int channel = RED; channel <= ALPHA; channel++)
            small.pixels[i][channel] = (uint8_t)lround(mean_of_box(picture, channel, x, y, x + factor, y + factor));
    }
    return small;
}

double picture_mean(Picture picture, int channel, double left, double top, double right, double bottom) {
    return mean_of_box(picture, channel, (int)(left * picture.width), (int)(top * picture.height),
                       (int)ceil(right * picture.width), (int)ceil(bottom * picture.height));
}

double picture_distance(Picture a, Picture b) {
    cr_assert(a.width == b.width && a.height == b.height);
    double sum = 0;
    for (int i = 0; i < a.width * a.height; i++)
        for (int channel = RED; channel <= ALPHA; channel++) {
            const int difference = a.pixels[i][channel] - b.pixels[i][channel];
            sum += difference * difference;
        }
    return sqrt(sum / (3.0 * a.width * a.height));
}

double picture_psnr(Picture a, Picture b) { return 20 * log10(255 / picture_distance(a, b)); }
