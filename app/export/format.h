/* What molten render can write, and how each is encoded. */
#pragma once

#include <stdbool.h>

typedef enum { STILL, SEQUENCE, RAW, VIDEO, GIF } Form;

typedef struct {
    const char *pixel_format, *options;
} Codec;

typedef struct {
    const char *ending, *name;
    Form form;
    bool has_alpha, even_sides;
    /* For ffmpeg. */
    const char *container, *sound_codec;
    Codec opaque, transparent;
} Format;

/* By the name's ending, or NULL. */
const Format *format_of(const char *output);
