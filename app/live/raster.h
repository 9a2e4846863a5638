/* Blends the panel's triangles into a window's pixels, where there is no GL to do it. */
#pragma once

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float x, y, u, v;
    Uint32 colour; /* 0xAABBGGRR, not premultiplied */
} Corner;

typedef struct {
    SDL_Surface *surface; /* four bytes a pixel, green the second */
    SDL_Rect clip;
    unsigned char *texture; /* alpha alone */
    int texture_width, texture_height;
} Raster;

/* Triangles that share an edge leave no gap there, and cover no pixel twice. */
void raster_triangle(const Raster *raster, const Corner corners[3]);

#ifdef __cplusplus
}
#endif
