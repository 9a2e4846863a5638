/* Each format holds the frames that were drawn. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clips.h"

TestSuite(formats, .init = enter_scratch, .fini = leave_scratch);

#define LIVELY VOLCANO "--start 1 --duration 0.4 --fps 25 "
enum { LIVELY_FRAMES = 10 };

static void expect_png(const char *path, Picture drawn) {
    const Picture read = picture_read(path);
    cr_expect(picture_distance(read, drawn) == 0, "%s", path);
    picture_free(read);
}

Test(formats, pictures_and_raw_frames_are_the_same_pixels) {
    must(LIVELY "-o - >raw && " LIVELY "--threads 4 -o deep/frames/ && " VOLCANO "--start 1.2 -o still.PNG");
    const Picture raw = frames_read("raw");
    cr_assert(frames_count(raw) == LIVELY_FRAMES);
    cr_expect(picture_distance(frames_at(raw, 0), frames_at(raw, 1)) > 0);
    cr_expect(picture_mean(raw, ALPHA, 0, 0, 1, 1) == 255);
    cr_expect(picture_mean(raw, RED, 0, 0, 1, 1) > picture_mean(raw, BLUE, 0, 0, 1, 1));
    cr_expect(count_lines(must("ls -A deep/frames")) == LIVELY_FRAMES);
    for (int i = 0; i < LIVELY_FRAMES; i++) {
        char path[64];
        snprintf(path, sizeof path, "deep/frames/%06d.png", 25 + i);
        expect_png(path, frames_at(raw, i));
    }
    expect_png("still.PNG", frames_at(raw, 5));
    must("grep -q sRGB still.PNG");
    cr_expect_str_eq(probe("still.PNG", "v", "pix_fmt"), "rgb24");
    picture_free(raw);
}

static void expect_video(const char *path, const char *description) {
    /* Fast, so that neighbouring frames differ by more than an encoder loses. */
    must(LIVELY "--speed 5 -o - >raw && " LIVELY "--speed 5 -o %s", path);
    const char *entries = "codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries,r_frame_rate";
    cr_expect_str_eq(probe(path, "v", entries), description);
    const Picture raw = frames_read("raw"), decoded = frames_decoded(path);
    cr_assert(frames_count(decoded) == LIVELY_FRAMES);
    cr_expect(picture_psnr(raw, decoded) > 25, "%g dB", picture_psnr(raw, decoded));
    for (int i = 1; i < LIVELY_FRAMES; i++)
        cr_expect(picture_distance(frames_at(decoded, i), frames_at(raw, i)) <
                  picture_distance(frames_at(decoded, i), frames_at(raw, i - 1)));
    picture_free(raw);
    picture_free(decoded);
}

Test(formats, mp4) { expect_video("a.mp4", "h264,yuv420p,tv,bt709,bt709,bt709,25/1"); }
Test(formats, webm) { expect_video("a.webm", "vp9,yuv420p,tv,bt709,bt709,bt709,25/1"); }
Test(formats, mov) { expect_video("a.mov", "prores,yuv444p12le,tv,bt709,bt709,bt709,25/1"); }

Test(formats, gif) {
    expect_video("a.gif", "gif,bgra,unknown,unknown,unknown,unknown,25/1");
    cr_expect(memcmp(must("grep -aoP 'NETSCAPE2.0\\x03\\x01\\x00\\x00' a.gif"), "NETSCAPE", 8) == 0,
              "it loops for ever");
}

Test(formats, flat_colours_decode_within_three_levels) {
    write_text("flat.ini", "[volcano]\npreset = plain\n[look]\nexposure = 8\nbackground = #ff0000\n[events]\n"
                           "0.9 = set look.background #ff5000\n1.9 = set look.background #00ff00\n"
                           "2.9 = set look.background #4010a0\n3.9 = set look.background #ffffff\n"
                           "4.9 = set look.background #000000\n");
    const char *render = "molten render flat.ini" COARSE SMALL "--fps 1 --duration 6";
    must("%s -o - >raw", render);
    const Picture raw = frames_read("raw");
    cr_assert(raw.pixels[0][RED] > 230 && raw.pixels[0][GREEN] < 3);
    for (const char *const *path = (const char *[]){"a.mp4", "a.webm", "a.mov", "a.gif", NULL}; *path; path++) {
        must("%s -o %s", render, *path);
        const Picture decoded = frames_decoded(*path);
        cr_assert(decoded.height == raw.height, "%s", *path);
        int worst = 0;
        for (int i = 0; i < raw.width * raw.height; i++)
            for (int c = RED; c <= ALPHA; c++) worst = (int)fmax(worst, abs(raw.pixels[i][c] - decoded.pixels[i][c]));
        cr_expect(worst <= 3, "%s is off by %d", *path, worst);
        picture_free(decoded);
    }
    picture_free(raw);
}

/* The mean error, in levels, once both lie over a flat grey. */
static double error_over(Picture a, Picture b, double grey) {
    double sum = 0;
    for (int i = 0; i < a.width * a.height; i++)
        for (int c = RED; c < ALPHA; c++)
            sum += fabs((a.pixels[i][c] - grey) * a.pixels[i][ALPHA] - (b.pixels[i][c] - grey) * b.pixels[i][ALPHA]);
    return sum / (255.0 * 3 * a.width * a.height);
}

Test(formats, alpha_is_kept_straight) {
    must("for to in - frames/ a.webm a.mov; do " LIVELY "--transparent -o $to || exit; done >raw");
    const Picture raw = frames_read("raw");
    const double cover = picture_mean(raw, ALPHA, 0, 0, 1, 1);
    cr_assert(cover > 20 && cover < 235, "%g", cover);
    expect_png("frames/000025.png", frames_at(raw, 0));
    for (const char *const *path = (const char *[]){"a.webm", "a.mov", NULL}; *path; path++) {
        const Picture decoded = frames_decoded(*path);
        cr_assert(decoded.height == raw.height);
        const double error = fmax(error_over(raw, decoded, 0), error_over(raw, decoded, 255));
        cr_expect(error < 4, "%s is off by %g", *path, error);
        picture_free(decoded);
    }
    picture_free(raw);
}

Test(formats, an_empty_scene_is_clear) {
    for (const char *const *path = (const char *[]){"a.png", "a.webm", "a.mov", NULL}; *path; path++) {
        must(AT_REST "--transparent --fps 1 --duration 1 -o %s", *path);
        const Picture decoded = frames_decoded(*path);
        cr_expect(picture_mean(decoded, ALPHA, 0, 0, 1, 1) == 0, "%s", *path);
        picture_free(decoded);
    }
}

Test(formats, the_lamp_loses_its_room) {
    must(LAMP "--size 128x72 --transparent -o a.png");
    const Picture lamp = picture_read("a.png");
    cr_expect(picture_mean(lamp, ALPHA, 0, 0, 0.1, 1) < 1 && picture_mean(lamp, ALPHA, 0.49, 0.8, 0.51, 0.85) > 250);
    picture_free(lamp);
}

Test(formats, odd_sizes) {
    for (const char *const *path = (const char *[]){"a.webm", "a.gif", NULL}; *path; path++) {
        must(AT_REST "--size 33x17 --fps 10 --duration 0.2 -o %s", *path);
        cr_expect_str_eq(probe(*path, "v", "width,height,nb_read_frames"), "33,17,2");
    }
    must("molten render volcano:plain --backend cpu" COARSE "--set volcano.aspect=0.125 --duration 0.02 -o a.mp4");
    cr_expect_str_eq(probe("a.mp4", "v", "width,height"), "136,1080");
}

Test(formats, what_cannot_be_written_is_refused) {
    write_text("clear.ini", "[volcano]\n[look]\ntransparent = true\n");
    write_text("later.ini", "[lamp]\n[events]\n1 = set Look.Transparent TRUE\n");
    static const char *const CASES[][2] = {
        {"volcano -o a.avi", "cannot tell what to write"},
        {"volcano -o ''", "cannot tell what to write"},
        {"volcano --transparent -o a.mp4", "MP4 has no alpha"},
        {"lamp --transparent -o a.gif", "GIF has no alpha"},
        {"clear.ini -o a.mp4", "no alpha"},
        {"later.ini -o a.mp4", "no alpha"},
        {"volcano --size 65x48 -o a.mp4", "even width"},
        {"volcano --size 64x47 -o a.mov", "even width"},
        {"volcano --fps 60 -o a.gif", "up to 50 fps"},
        {"volcano --duration 1 -o a.png", "one frame"},
        {"volcano --duration 0 -o a.mp4", "no frame"},
        {"volcano --duration 0.001 -o a/", "no frame"},
        {"volcano --duration 1e8 --speed 2 -o a/", "scene time ends"},
        {"volcano --loop -o a.mp4", "--loop needs a --duration"},
        {"volcano --loop --duration 1 --fps 1 -o a.mp4", "two frames"},
        {"volcano --loop --duration 1 -o a.png", "not one picture"},
        {"volcano --loop --duration 1 --audio a.wav -o a.mp4", "--loop cannot go with --audio"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        expect_complaint(shell("molten render %s", CASES[i][0]), 2, CASES[i][1]);
    cr_expect_str_eq(must("ls -A"), "clear.ini\nlater.ini\n");
}

Test(formats, only_video_and_sound_need_ffmpeg) {
    must("mkdir bare && ln -s \"$(command -v molten)\" bare/ && touch a.wav");
    must("export PATH=bare; " AT_REST "-o a.png && " AT_REST "-o frames/");
    expect_complaint(shell("PATH=bare " AT_REST "-o a.mp4"), 1, "apt install ffmpeg");
    expect_complaint(shell("PATH=bare " AT_REST "--audio a.wav -o b.png"), 1, "apt install ffmpeg");
    cr_expect_str_eq(must("ls -A"), "a.png\na.wav\nbare\nframes\n");
}

Test(formats, progress_is_for_terminals) {
    cr_expect_str_empty(shell(LIVELY "-o a/")->err);
    /* The reader holds the frames back until a time has been shown. */
    const char *shown =
        must("SHELL=bash script -qfec '" VOLCANO "--start 1 --duration 20 -o - | { "
             "until grep -q left screen; do [ $(head -c 12288 | wc -c) != 0 ] || exit 9; sleep 0.02; done; "
             "cat >/dev/null; }' screen");
    cr_expect(strstr(shown, "Running up") && strstr(shown, "Rendering") && strstr(shown, " left ["), "%s", shown);
    cr_expect_str_eq(strrchr(shown, '\r'), "\r\x1b[K", "the bar is erased");
    shown = shell("script -qec '" LIVELY "-o - >/dev/full' /dev/null")->out;
    cr_expect(strstr(shown, "\r\x1b[Kmolten: cannot write"), "%s", shown);
    cr_expect(strstr(shell("script -qec '" LIVELY "-o -' /dev/null")->out, "not for a terminal"));
}
