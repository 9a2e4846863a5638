/* The ffmpeg program, as a child process. Linking its libraries would bring the GPL. */
#pragma once

#include <sys/types.h>

#include "report.h"

enum { FFMPEG_MOST_FILES = 4 };

/* Starts as zeros. */
typedef struct {
    char text[8192]; /* the arguments, each with its terminator */
    size_t length;
    int files[FFMPEG_MOST_FILES], file_count;
    bool too_long;
} FfmpegCommand;

/* Adds an argument for each word. Not for a user's text, which might hold a space. */
__attribute__((format(printf, 2, 3))) void ffmpeg_words(FfmpegCommand *command, const char *format, ...);
/* Adds one argument that means this file, whatever its name holds. */
void ffmpeg_path(FfmpegCommand *command, const char *path);
/* Lends ffmpeg an open file, to be named as pipe:N, or as file:/dev/fd/N if it must seek. Returns N. */
int ffmpeg_lend(FfmpegCommand *command, int file);
/* A roomy pipe, for one end to be lent. */
Exit ffmpeg_pipe(int ends[2]);

/* Starts as zeros. */
typedef struct {
    pid_t pid;
    int log, status;
    char complaint[256]; /* once it has ended: the first error that it gave, or how it failed, or nothing */
} Ffmpeg;

/* `purpose` ends the sentence "ffmpeg is needed for ...". */
Exit ffmpeg_start(Ffmpeg *ffmpeg, FfmpegCommand *command, const char *purpose);
/* Never waits. */
bool ffmpeg_has_ended(Ffmpeg *ffmpeg);
/* Fails only if the user interrupts: see `status` and `complaint` for the rest. */
Exit ffmpeg_wait(Ffmpeg *ffmpeg);
/* Ends it now, if it is running. */
void ffmpeg_stop(Ffmpeg *ffmpeg);
