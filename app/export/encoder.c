#include "export/encoder.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/ear.h"
#include "export/raw_file.h"
#include "interrupt.h"

/* Left alone, ffmpeg converts by BT.601 whatever the tags say, and reds shift. */
#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_int"
#define FRAME_TAGS "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
#define STREAM_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
/* Ordered dither stays still from frame to frame, where error diffusion would crawl. */
#define GIF_DITHER "dither=bayer:bayer_scale=4:diff_mode=rectangle"

/* Without -xerror, ffmpeg reports success when the disk fills under a file's last bytes. */
static void add_output(const Encoder *encoder, FfmpegCommand *command) {
    ffmpeg_words(command, "-xerror -fflags +bitexact -f %s file:/dev/fd/%d", encoder->clip->format->container,
                 ffmpeg_lend(command, fileno(encoder->file->stream)));
}

static void add_video(const Encoder *encoder, const Sound *sound, int threads, FfmpegCommand *command) {
    const Clip *clip = encoder->clip;
    const Codec *codec = clip->transparent ? &clip->format->transparent : &clip->format->opaque;
    if (sound) {
        const long long samples = llround((double)clip->frames / clip->fps * SAMPLE_RATE);
        sound_feed(sound, clip_seconds(clip, 0), command);
        ffmpeg_words(command, "-af apad,atrim=end_sample=%lld -c:a %s", samples, clip->format->sound_codec);
    }
    ffmpeg_words(command, "-vf " TO_BT709 ",format=%s," FRAME_TAGS " " STREAM_TAGS " -c:v %s -threads %d",
                 codec->pixel_format, codec->options, threads);
    add_output(encoder, command);
}

/* A palette must see every frame first, and in a single pass ffmpeg would hold them all in memory. */
static Exit add_gif_draft(Encoder *encoder, FfmpegCommand *command) {
    /* Both passes allocate frames amid a growing table of colours, which fragments ffmpeg's heap. Map them apart. */
    setenv("MALLOC_MMAP_THRESHOLD_", "32768", false);
    Exit result = scratch_open(&encoder->gif_draft);
    if (result == DONE) result = scratch_open(&encoder->gif_palette);
    ffmpeg_words(command, "-xerror -c:v utvideo -pix_fmt gbrp -f nut file:/dev/fd/%d",
                 ffmpeg_lend(command, encoder->gif_draft));
    ffmpeg_words(command, "-vf palettegen -c:v png -f image2pipe file:/dev/fd/%d",
                 ffmpeg_lend(command, encoder->gif_palette));
    return result;
}

Exit encoder_open(Encoder *encoder, const Clip *clip, const OutputFile *file, const Sound *sound, int threads) {
    *encoder = (Encoder){clip, file, .frames = -1, .gif_draft = -1, .gif_palette = -1};
    int ends[2];
    if (ffmpeg_pipe(ends) != DONE) return FAILED;
    encoder->frames = ends[1];
    signal(SIGPIPE, SIG_IGN);

    FfmpegCommand command = {0};
    ffmpeg_words(&command, "-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %.10g -i pipe:%d", clip->width,
                 clip->height, clip->fps, ffmpeg_lend(&command, ends[0]));
    Exit result = DONE;
    if (clip->format->form == GIF) result = add_gif_draft(encoder, &command);
    else add_video(encoder, sound, threads, &command);
    if (result == DONE) result = ffmpeg_start(&encoder->ffmpeg, &command, clip->format->name);
    close(ends[0]);
    return result;
}

Exit encoder_write(Encoder *encoder, const molten_pixels *pixels) {
    if (write_all(encoder->frames, pixels->data, pixels->stride * (size_t)encoder->clip->height, interrupted))
        return DONE;
    encoder->hung_up = errno == EPIPE;
    return FAILED;
}

static Exit finish(Encoder *encoder) {
    const Ffmpeg *ffmpeg = &encoder->ffmpeg;
    const Exit result = ffmpeg_wait(&encoder->ffmpeg);
    if (result != DONE || (ffmpeg->status == 0 && !encoder->hung_up)) return result;
    return failed("ffmpeg could not write %s: %s", encoder->file->name,
                  *ffmpeg->complaint ? ffmpeg->complaint : "it stopped early");
}

static Exit make_gif(Encoder *encoder) {
    FfmpegCommand command = {0};
    ffmpeg_words(&command, "-f nut -i file:/dev/fd/%d", ffmpeg_lend(&command, encoder->gif_draft));
    ffmpeg_words(&command, "-f png_pipe -i file:/dev/fd/%d", ffmpeg_lend(&command, encoder->gif_palette));
    ffmpeg_words(&command, "-lavfi paletteuse=" GIF_DITHER " -r %.10g", encoder->clip->fps);
    add_output(encoder, &command);
    const Exit result = ffmpeg_start(&encoder->ffmpeg, &command, encoder->clip->format->name);
    return result == DONE ? finish(encoder) : result;
}

static Exit check_written(const OutputFile *file) {
    struct stat written;
    const bool empty = fstat(fileno(file->stream), &written) == 0 && S_ISREG(written.st_mode) && written.st_size == 0;
    return empty ? failed("ffmpeg could not write %s: it left the file empty", file->name) : DONE;
}

Exit encoder_close(Encoder *encoder, Exit result) {
    if (!encoder->clip) return result;
    if (encoder->frames >= 0) close(encoder->frames);
    if (result == DONE || (encoder->hung_up && !interrupted())) result = finish(encoder);
    if (result == DONE && encoder->clip->format->form == GIF) result = make_gif(encoder);
    ffmpeg_stop(&encoder->ffmpeg);
    if (encoder->gif_draft >= 0) close(encoder->gif_draft);
    if (encoder->gif_palette >= 0) close(encoder->gif_palette);
    return result == DONE ? check_written(encoder->file) : result;
}
