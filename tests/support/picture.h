/* Pictures in memory, and what tests ask about them. */
#pragma once

#include <stdint.h>

typedef struct {
    int width, height;
    uint8_t (*pixels)[4]; /* RGBA, top row first */
} Picture;

enum { RED, GREEN, BLUE, ALPHA };

Picture picture_create(int width, int height);
Picture picture_read(const char *png_path);
void picture_free(Picture picture);
/* Each pixel is the mean of a square of `factor` x `factor`. */
Picture picture_shrunk(Picture picture, int factor);

/* The mean of a channel, from 0 to 255, over a box whose edges run from 0 to 1. */
double picture_mean(Picture picture, int channel, double left, double top, double right, double bottom);
/* The root mean square difference in a colour channel, in levels. Any in alpha adds to it. */
double picture_distance(Picture a, Picture b);
/* Peak signal to noise, in dB: infinite for equal pictures. */
double picture_psnr(Picture a, Picture b);
