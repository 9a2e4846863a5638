#include "export/format.h"

#include <string.h>

/* Dithered gradients and fine sparks need more bits than the encoders' defaults give them. */
#define H264 "libx264 -preset faster -crf 17 -aq-mode 3"
/* Any coarser, and alpha 0 comes back as 1. At this quality the slower deadlines save few bytes. */
#define VP9 "libvpx-vp9 -crf 12 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1"
#define PRORES "prores -vendor apl0 -profile:v 4" /* 4444: with less, thin red cracks lose their colour */

static const Format RAW_FRAMES = {"-", "raw frames", RAW, .has_alpha = true};

static const Format FORMATS[] = {
    {".png", "PNG", STILL, .has_alpha = true},
    {"/", "PNG", SEQUENCE, .has_alpha = true},
    {".mp4", "MP4", VIDEO, .even_sides = true, .container = "mp4 -movflags +faststart", .sound_codec = "aac -b:a 256k",
     .opaque = {"yuv420p", H264}},
    {".webm", "WebM", VIDEO, .has_alpha = true, .container = "webm", .sound_codec = "libopus -b:a 192k",
     .opaque = {"yuv420p", VP9}, .transparent = {"yuva420p", VP9}},
    {".mov", "MOV", VIDEO, .has_alpha = true, .even_sides = true, .container = "mov", .sound_codec = "pcm_s16le",
     .opaque = {"yuv444p10le", PRORES}, .transparent = {"yuva444p10le", PRORES}},
    {".gif", "GIF", GIF, .container = "gif -loop 0"},
};

const Format *format_of(const char *output) {
    if (strcmp(output, RAW_FRAMES.ending) == 0) return &RAW_FRAMES;
    const size_t length = strlen(output);
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        const size_t ending = strlen(FORMATS[i].ending);
        if (length >= ending && strcasecmp(output + length - ending, FORMATS[i].ending) == 0) return &FORMATS[i];
    }
    return NULL;
}
