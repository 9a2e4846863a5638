/* What the export tests share. */
#pragma once

#include "support/picture.h"
#include "support/shell.h"

/* Cheap scenes. */
#define SMALL " --backend cpu --threads 1 --size 64x48 "
#define COARSE " --set volcano.grid=24 --set volcano.dye_grid=48 "
#define VOLCANO "molten render volcano:original --set volcano.ambient_eruptions=300" COARSE SMALL
#define AT_REST "molten render volcano:plain" COARSE SMALL
#define LAMP "molten render lamp --set lamp.warm_up=1" SMALL
enum { WIDTH = 64, HEIGHT = 48 };

/* Shell: waits for a condition, and gives up only long after any machine would have met it. */
#define AWAIT(condition) "until " condition "; do [ $SECONDS -lt 120 ] || exit 99; sleep 0.02; done; "

/* Raw RGBA frames of the small size, as one tall picture. */
Picture frames_read(const char *path);
/* The same, decoded from a video with its alpha. */
Picture frames_decoded(const char *path);
int frames_count(Picture frames);
Picture frames_at(Picture frames, int index);

/* A comma-separated line of these stream entries, from ffprobe. `stream` is "v" or "a". */
const char *probe(const char *path, const char *stream, const char *entries);
/* Writes a mono WAV file from an expression in t, in the language of ffmpeg's aevalsrc. */
void write_sound(const char *path, const char *expression, double seconds);
/* A drum at 0.5 s, 1 s, 1.5 s and so on. */
#define DRUM "gte(t,0.5)*0.8*cos(2*PI*80*mod(t,0.5))*exp(-25*mod(t,0.5))"
/* Puts a shell script in ffmpeg's place. */
void fake_ffmpeg(const char *script);
