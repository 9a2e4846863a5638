#include "clips.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

Picture frames_read(const char *path) {
    struct stat status;
    cr_assert(stat(path, &status) == 0 && status.st_size % (4 * WIDTH * HEIGHT) == 0, "%s", path);
    const Picture frames = picture_create(WIDTH, (int)status.st_size / (4 * WIDTH));
    FILE *file = fopen(path, "rb");
    cr_assert(file && fread(frames.pixels, (size_t)status.st_size, 1, file) == 1);
    fclose(file);
    return frames;
}

Picture frames_decoded(const char *path) {
    /* ffmpeg's own VP9 decoder drops alpha. */
    must("ffmpeg -v error -y %s -i %s -f rawvideo -pix_fmt rgba decoded.rgba",
         strstr(path, ".webm") ? "-c:v libvpx-vp9" : "", path);
    return frames_read("decoded.rgba");
}

int frames_count(Picture frames) { return frames.height / HEIGHT; }

Picture frames_at(Picture frames, int index) {
    cr_assert(index < frames_count(frames));
    return (Picture){WIDTH, HEIGHT, frames.pixels + index * WIDTH * HEIGHT};
}

const char *probe(const char *path, const char *stream, const char *entries) {
    return must(
        "ffprobe -v error -count_frames -select_streams %s -show_entries stream=%s -of csv=p=0 %s | tr -d '\\n'",
        stream, entries, path);
}

void write_sound(const char *path, const char *expression, double seconds) {
    must("ffmpeg -v error -f lavfi -i \"aevalsrc='%s':s=44100:d=%g\" %s", expression, seconds, path);
}

void fake_ffmpeg(const char *script) {
    char text[8192];
    snprintf(text, sizeof text, "#!/bin/sh\n%s\n", script);
    must("mkdir -p fake");
    write_text("fake/ffmpeg", text);
    cr_assert(chmod("fake/ffmpeg", 0755) == 0);
    snprintf(text, sizeof text, "fake:%s", getenv("PATH"));
    setenv("PATH", text, true);
}
