#include "export/sound.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clock.h"
#include "export/dance.h"
#include "export/raw_file.h"
#include "interrupt.h"
#include "stage.h"

#define PCM_FORMAT "-f s16le -ar %d -ac %d"

enum { MOST_BLOCKS_A_FRAME = BLOCKS_PER_SECOND }; /* bounds the work of catching up after a pause */
/* A live source may have started a little before we did, and its clock may run a little faster than ours. */
static const double STREAM_HEAD_START = 0.1, STREAM_PACE = 1.001;
static const double STALL_SECONDS = 1.5; /* with nothing for this long, the player has been paused */

struct Sound {
    const char *name;
    bool stream; /* not a file, so its samples may arrive only as they happen */
    double speed;
    Ffmpeg decoder;
    int samples;      /* the decoder's pipe, or the scratch file that it filled */
    off_t bytes;      /* decoded so far */
    long long blocks; /* heard so far */
    Ear ear;
    Dance dance;

    /* Live only. */
    double began, last_block, last_beat; /* on the clock */
    bool ended;
    Block block;
    size_t filled; /* bytes of it */
};

/* ---- Decoding ---- */

static Exit create(Sound **result, const Options *options) {
    const bool piped = strcmp(options->audio, "-") == 0;
    const char *name = piped ? "standard input" : options->audio;
    struct stat source;
    if (piped ? fstat(STDIN_FILENO, &source) != 0 : stat(name, &source) != 0 || access(name, R_OK) != 0)
        return misused("cannot open %s: %s", name, strerror(errno));
    if (piped && isatty(STDIN_FILENO)) return misused("--audio - needs sound piped in, not a terminal");
    *result = malloc(sizeof **result);
    if (!*result) return failed("out of memory");
    **result = (Sound){name, .stream = !S_ISREG(source.st_mode), .speed = options->speed, .samples = -1};
    return DONE;
}

static void add_source(const Sound *sound, const Options *options, FfmpegCommand *command) {
    /* A playlist may not reach the network. */
    ffmpeg_words(command, "-protocol_whitelist file,pipe -i");
    if (strcmp(options->audio, "-") != 0) ffmpeg_path(command, options->audio);
    else ffmpeg_words(command, sound->stream ? "pipe:0" : "file:/dev/stdin"); /* some formats must seek */
    ffmpeg_words(command, "-vn -sn -dn " PCM_FORMAT, SAMPLE_RATE, CHANNELS);
}

/* Call it once the decoder has ended. Like a player, it passes over damage that ffmpeg could get past. */
static Exit check_decoder(const Sound *sound) {
    const char *complaint = sound->decoder.complaint;
    if (sound->decoder.status == 0 && sound->bytes > 0) return DONE;
    say("cannot read sound from %s: %s", sound->name, *complaint ? complaint : "it holds none");
    return sound->bytes > 0 ? FAILED : MISUSED;
}

void sound_close(Sound **sound) {
    if (!*sound) return;
    ffmpeg_stop(&(*sound)->decoder);
    if ((*sound)->samples >= 0) close((*sound)->samples);
    free(*sound);
    *sound = NULL;
}

/* ---- Live ---- */

Exit sound_open_live(Sound **sound, const Options *options) {
    *sound = NULL;
    Exit result = options->audio ? create(sound, options) : DONE;
    if (!*sound) return result;
    Sound *live = *sound;
    int ends[2];
    if (ffmpeg_pipe(ends) != DONE) return FAILED;
    live->samples = ends[0];
    fcntl(live->samples, F_SETFL, O_NONBLOCK);
    live->began = clock_seconds() - (live->stream ? STREAM_HEAD_START : 0);

    FfmpegCommand command = {0};
    /* Unless hurried, ffmpeg studies a stream for seconds before it begins. */
    if (live->stream) ffmpeg_words(&command, "-analyzeduration 1 -max_probe_packets 1");
    else if (options->start > 0) ffmpeg_words(&command, "-ss %.6f", options->start / options->speed);
    add_source(live, options, &command);
    ffmpeg_words(&command, "-flush_packets 1 pipe:%d", ffmpeg_lend(&command, ends[1]));
    result = ffmpeg_start(&live->decoder, &command, "--audio");
    close(ends[1]);
    return result;
}

/* Completes the block, if that much has arrived. After the end, every block is silence. */
static bool take_block(Sound *sound) {
    char *next = (char *)&sound->block + sound->filled;
    const size_t wanted = sizeof sound->block - sound->filled;
    const ssize_t got = sound->ended ? 0 : read(sound->samples, next, wanted);
    if (got < 0) return false;
    if (got == 0) memset(next, 0, wanted);
    sound->ended = got == 0;
    sound->bytes += got;
    sound->filled = sound->ended ? 0 : (sound->filled + (size_t)got) % sizeof sound->block;
    return sound->filled == 0;
}

/* Says what stopped the decoder, if anything went wrong. A file played from past its end is only silent. */
static bool is_unplayable(const Sound *sound) {
    return *sound->decoder.complaint && !interrupted() && check_decoder(sound) == MISUSED && !sound->stream;
}

Exit sound_listen(Sound *sound, molten_scene *scene) {
    if (!sound) return DONE;
    const double now = clock_seconds();
    const double due = (now - sound->began) * (sound->stream ? STREAM_PACE : 1) * BLOCKS_PER_SECOND;
    double beat = 0;
    for (int i = 0; i < MOST_BLOCKS_A_FRAME && (double)sound->blocks < due && take_block(sound); i++, sound->blocks++) {
        beat = fmax(beat, ear_hear(&sound->ear, &sound->block).beat);
        sound->last_block = now;
    }
    if (now - sound->last_block > STALL_SECONDS) sound->ear = (Ear){0};
    /* Catching up must not fire off every beat that was missed. */
    if (now - sound->last_beat < 0.5 * BEAT_GAP_BLOCKS / BLOCKS_PER_SECOND) beat = 0;
    if (beat > 0) sound->last_beat = now;

    if (sound->ended && sound->decoder.pid && ffmpeg_has_ended(&sound->decoder) && is_unplayable(sound)) return MISUSED;
    return scene ? dance_to(&sound->dance, scene, (Heard){sound->ear.loudness, beat}) : DONE;
}

void sound_let_go(Sound *sound, molten_scene *scene) {
    if (sound) dance_to(&sound->dance, scene, (Heard){0});
}

/* ---- Offline ---- */

Exit sound_open_offline(Sound **sound, const Options *options, double seconds) {
    *sound = NULL;
    Exit result = options->audio ? create(sound, options) : DONE;
    if (!*sound) return result;
    Sound *whole = *sound;
    result = scratch_open(&whole->samples);
    if (result != DONE) return result;
    FfmpegCommand command = {0};
    add_source(whole, options, &command);
    /* Unflushed, the last samples could meet a full disk without ffmpeg failing. */
    ffmpeg_words(&command, "-t %.6f -flush_packets 1 pipe:%d", seconds, ffmpeg_lend(&command, whole->samples));
    result = ffmpeg_start(&whole->decoder, &command, "--audio");
    if (result == DONE) result = ffmpeg_wait(&whole->decoder);
    whole->bytes = lseek(whole->samples, 0, SEEK_END);
    return result == DONE ? check_decoder(whole) : result;
}

double sound_seconds(const Sound *sound) { return (double)sound->bytes / sizeof(Block) / BLOCKS_PER_SECOND; }

static double time_of_next_block(const Sound *sound) {
    return sound->speed * ((double)sound->blocks / BLOCKS_PER_SECOND);
}

Exit sound_run_until(Sound *sound, molten_scene *scene, double time) {
    Exit result = DONE;
    for (; sound && result == DONE && time_of_next_block(sound) <= time; sound->blocks++) {
        Block block = {0};
        if (pread(sound->samples, &block, sizeof block, sound->blocks * (off_t)sizeof block) < 0)
            return failed("cannot read the decoded sound: %s", strerror(errno));
        result = run_until(scene, time_of_next_block(sound));
        if (result == DONE) result = dance_to(&sound->dance, scene, ear_hear(&sound->ear, &block));
    }
    return result == DONE ? run_until(scene, time) : result;
}

void sound_feed(const Sound *sound, double start, FfmpegCommand *encoder) {
    const off_t offset = llround(start * SAMPLE_RATE) * (off_t)sizeof(Block) / BLOCK_SAMPLES;
    lseek(sound->samples, offset < sound->bytes ? offset : sound->bytes, SEEK_SET);
    ffmpeg_words(encoder, PCM_FORMAT " -i pipe:%d", SAMPLE_RATE, CHANNELS, ffmpeg_lend(encoder, sound->samples));
}
