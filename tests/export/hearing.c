/* Loudness and beats, and the commands that they become. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "clips.h"
#include "clock.h"
#include "export/dance.h"
#include "export/sound.h"
#include "support/scenes.h"

TestSuite(hearing, .init = enter_scratch, .fini = leave_scratch);

static double tone(double hertz, double t) { return sin(2 * M_PI * hertz * t); }
static double drum(double t) { return 0.6 * tone(60, fmod(t, 0.5)) * exp(-20 * fmod(t, 0.5)); }
static double soft_drum(double t) { return 0.05 * drum(t); }
static double drum_in_a_band(double t) {
    return drum(t) + 0.2 * tone(440, t) + 0.1 * tone(554, t) + 0.08 * tone(98, t);
}
static double rim_shot(double t) { return 0.5 * tone(3000, t) * exp(-200 * fmod(t, 0.5)); }
static double hum(double t) { return 0.5 * tone(41, t); }
static double whisper(double t) { return 0.003 * drum(t); }

static double noise(__attribute__((unused)) double t) {
    static Random random;
    return random_between(&random, -0.5, 0.5);
}

/* Counts the beats in ten seconds, and expects each to come just after a half second. */
static int beats_in(double (*wave)(double)) {
    Ear ear = {0};
    int beats = 0;
    for (int index = 0; index < 10 * BLOCKS_PER_SECOND; index++) {
        Block block;
        for (int i = 0; i < BLOCK_SAMPLES; i++) {
            block.samples[i][0] = (int16_t)(32767 * wave((double)(index * BLOCK_SAMPLES + i) / SAMPLE_RATE));
            block.samples[i][1] = (int16_t)-block.samples[i][0]; /* a mix down to mono would hear nothing */
        }
        if (ear_hear(&ear, &block).beat == 0) continue;
        cr_expect(index % (BLOCKS_PER_SECOND / 2) <= 1, "a beat in block %d", index);
        beats++;
    }
    return beats;
}

Test(hearing, every_beat_and_no_other) {
    cr_expect(beats_in(drum) == 20);
    cr_expect(beats_in(soft_drum) == 20);
    cr_expect(beats_in(drum_in_a_band) == 20);
    cr_expect(beats_in(rim_shot) == 20);
    cr_expect(beats_in(hum) == 1);
    cr_expect(beats_in(noise) == 1);
    cr_expect(beats_in(whisper) == 0);
}

static int gestures;

static void count_gesture(void *verb, const molten_event *event) { gestures += strstr(event->command, verb) != NULL; }

static molten_scene *counting(const char *verb, const char *recipe) {
    molten_def def = def_on(ON_CPU, WIDTH, HEIGHT);
    def.recorder = count_gesture;
    def.user = (void *)verb;
    gestures = 0;
    return scene_from(def, recipe);
}

static double value_of(const molten_scene *scene, const char *name) {
    molten_setting setting;
    OK(molten_get(scene, name, &setting, &error));
    return strtod(setting.value, NULL);
}

static void expect_dance(molten_scene *scene, const char *name) {
    Dance dance = {0};
    cr_assert(dance_to(&dance, scene, (Heard){0.5, 0}) == DONE);
    const double moderate = value_of(scene, name);
    cr_expect(moderate > 1 && gestures == 0);
    for (int i = 0; i < 100; i++) cr_assert(dance_to(&dance, scene, (Heard){1, 1}) == DONE);
    cr_expect(value_of(scene, name) > moderate && gestures == 100);
    cr_assert(dance_to(&dance, scene, (Heard){0}) == DONE);
    cr_expect(value_of(scene, name) == 1);

    OK(molten_set(scene, name, "3.123456", &error));
    cr_assert(dance_to(&dance, scene, (Heard){1, 0}) == DONE);
    cr_expect(value_of(scene, name) == 4, "it stays in range");
    cr_assert(dance_to(&dance, scene, (Heard){0}) == DONE);
    cr_expect(value_of(scene, name) == 3.123456, "the user's choice is the new rest");
    molten_destroy(&scene);
}

#define TINY_VOLCANO "volcano:plain; volcano.grid=8; volcano.dye_grid=8"

Test(hearing, loudness_lifts_a_setting_and_beats_strike) {
    expect_dance(counting("erupt", TINY_VOLCANO), "volcano.pressure");
    expect_dance(counting("poke", "lamp:original"), "controls.temperature");
}

/* Frames go by until the condition holds. */
#define LISTEN_UNTIL(condition)                                                    \
    for (const double give_up = clock_seconds() + 120; !(condition); usleep(5000)) \
    cr_assert(sound_listen(sound, scene) == DONE && clock_seconds() < give_up, #condition)

Test(hearing, live_from_a_pipe_that_stalls_and_ends) {
    write_sound("hum.wav", "0.5*sin(2*PI*220*t)", 1);
    must("mkfifo music");
    molten_scene *scene = counting("erupt", TINY_VOLCANO);
    Sound *sound = NULL;
    cr_assert(sound_open_live(&sound, &(Options){.audio = "music", .speed = 1}) == DONE);
    for (int i = 0; i < 100; i++)
        cr_assert(sound_listen(sound, scene) == DONE, "nothing has come, and it does not wait");
    cr_expect(gestures == 0);

    const int music = open("music", O_WRONLY | O_CLOEXEC);
    cr_assert(fcntl(music, F_SETPIPE_SZ, 1 << 19) > 0);
    must("cat hum.wav >music");
    LISTEN_UNTIL(gestures == 1 && value_of(scene, "volcano.pressure") > 2);
    LISTEN_UNTIL(value_of(scene, "volcano.pressure") == 1);
    close(music);
    LISTEN_UNTIL(waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) != 0); /* the decoder has been reaped */
    cr_expect(sound_listen(sound, scene) == DONE);
    sound_close(&sound);
    molten_destroy(&scene);
}

Test(hearing, live_from_a_file_is_no_faster_than_it_plays) {
    write_sound("late.wav", "gte(t,1)*0.5*sin(2*PI*220*t)", 2);
    molten_scene *scene = counting("erupt", TINY_VOLCANO);
    Sound *sound = NULL;
    const double began = clock_seconds();
    cr_assert(sound_open_live(&sound, &(Options){.audio = "late.wav", .speed = 1}) == DONE);
    LISTEN_UNTIL(gestures == 1);
    cr_expect(clock_seconds() - began >= 0.99);
    sound_close(&sound);
    molten_destroy(&scene);
}

Test(hearing, live_from_a_file_that_is_not_sound) {
    cr_redirect_stderr();
    write_text("notes.wav", "not a sound\n");
    molten_scene *scene = counting("erupt", TINY_VOLCANO);
    Sound *sound = NULL;
    Exit result = sound_open_live(&sound, &(Options){.audio = "notes.wav", .speed = 1});
    for (const double give_up = clock_seconds() + 120; result == DONE && clock_seconds() < give_up; usleep(5000))
        result = sound_listen(sound, scene);
    cr_expect(result == MISUSED);
    sound_close(&sound);
    molten_destroy(&scene);
}
