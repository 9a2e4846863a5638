/* Frames in, video out. ffmpeg is handed the open file, and never sees its name. */
#pragma once

#include "export/clip.h"
#include "export/sound.h"
#include "output_file.h"

/* Starts as zeros. */
typedef struct {
    const Clip *clip;
    const OutputFile *file;
    Ffmpeg ffmpeg;
    int frames;    /* the pipe to it */
    int gif_draft; /* a GIF's frames, kept losslessly until its palette is known */
    int gif_palette;
    bool hung_up;
} Encoder;

/* `sound` may be NULL, and `threads` 0. Close it whatever this returns. */
Exit encoder_open(Encoder *encoder, const Clip *clip, const OutputFile *file, const Sound *sound, int threads);
/* If this fails, encoder_close says why. */
Exit encoder_write(Encoder *encoder, const molten_pixels *pixels);
/* Completes the file if `result` is DONE. Returns how it all went. */
Exit encoder_close(Encoder *encoder, Exit result);
