#include "export/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "interrupt.h"

enum { MOST_ARGUMENTS = 128, LOG_BYTES = 65536, PIPE_BYTES = 1 << 20 };
static const double POLL_SECONDS = 0.005;

static void add(FfmpegCommand *command, const char *prefix, const char *text) {
    const size_t room = sizeof command->text - command->length;
    const size_t size = (size_t)snprintf(command->text + command->length, room, "%s%s", prefix, text) + 1;
    if (size > room) command->too_long = true;
    else command->length += size;
}

void ffmpeg_words(FfmpegCommand *command, const char *format, ...) {
    char line[1024], *rest = NULL;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) add(command, "", word);
}

void ffmpeg_path(FfmpegCommand *command, const char *path) { add(command, "file:", path); }

int ffmpeg_lend(FfmpegCommand *command, int file) {
    if (command->file_count == FFMPEG_MOST_FILES) command->too_long = true;
    else command->files[command->file_count++] = file;
    return file;
}

/* It cannot fill up and block as a pipe would, nor grow for as long as a damaged stream plays. */
static int open_log(void) {
    const int log = memfd_create("ffmpeg", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (log >= 0 && ftruncate(log, LOG_BYTES) == 0) fcntl(log, F_ADD_SEALS, F_SEAL_GROW);
    return log;
}

static int spawn(Ffmpeg *ffmpeg, FfmpegCommand *command) {
    char *arguments[MOST_ARGUMENTS + 1] = {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"}, **next = arguments;
    while (*next) next++;
    for (size_t at = 0; at < command->length; at += strlen(command->text + at) + 1) {
        if (command->too_long || next == arguments + MOST_ARGUMENTS) return E2BIG;
        *next++ = command->text + at;
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int i = 0; i < command->file_count; i++)
        posix_spawn_file_actions_adddup2(&files, command->files[i], command->files[i]);
    posix_spawn_file_actions_adddup2(&files, ffmpeg->log, STDERR_FILENO);
    const int error = posix_spawnp(&ffmpeg->pid, *arguments, &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

Exit ffmpeg_pipe(int ends[2]) {
    if (pipe2(ends, O_CLOEXEC) != 0) return failed("cannot make a pipe: %s", strerror(errno));
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
    return DONE;
}

Exit ffmpeg_start(Ffmpeg *ffmpeg, FfmpegCommand *command, const char *purpose) {
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, the exit status would be lost */
    *ffmpeg = (Ffmpeg){.log = open_log()};
    const int error = ffmpeg->log < 0 ? errno : spawn(ffmpeg, command);
    if (!error) return DONE;
    if (ffmpeg->log >= 0) close(ffmpeg->log);
    ffmpeg->pid = 0;
    if (error != ENOENT) return failed("cannot start ffmpeg: %s", strerror(error));
    return failed("ffmpeg is needed for %s: install it (on Debian, sudo apt install ffmpeg)", purpose);
}

/* Its lines run "[which part] what it was doing: the cause". */
static const char *cause_in(const char *line) {
    if (*line == '[' && strstr(line, "] ")) line = strstr(line, "] ") + 2;
    while (strstr(line, ": ")) line = strstr(line, ": ") + 2;
    return line;
}

static void read_complaint(Ffmpeg *ffmpeg) {
    char line[4096] = "";
    if (pread(ffmpeg->log, line, sizeof line - 1, 0) > 0) line[strcspn(line, "\r\n")] = '\0';
    char *complaint = ffmpeg->complaint;
    const size_t size = sizeof ffmpeg->complaint;
    if (*line) snprintf(complaint, size, "%.*s", (int)size - 1, cause_in(line));
    else if (WIFSIGNALED(ffmpeg->status)) snprintf(complaint, size, "%s", strsignal(WTERMSIG(ffmpeg->status)));
    else if (ffmpeg->status) snprintf(complaint, size, "exit status %d", WEXITSTATUS(ffmpeg->status));
}

static bool reap(Ffmpeg *ffmpeg, int flags) {
    if (!ffmpeg->pid) return true;
    if (TEMP_FAILURE_RETRY(waitpid(ffmpeg->pid, &ffmpeg->status, flags)) == 0) return false;
    read_complaint(ffmpeg);
    close(ffmpeg->log);
    ffmpeg->pid = 0;
    return true;
}

bool ffmpeg_has_ended(Ffmpeg *ffmpeg) { return reap(ffmpeg, WNOHANG); }

Exit ffmpeg_wait(Ffmpeg *ffmpeg) {
    while (!ffmpeg_has_ended(ffmpeg) && !interrupted()) clock_sleep_until(clock_seconds() + POLL_SECONDS);
    ffmpeg_stop(ffmpeg);
    return interrupted() ? failed("interrupted") : DONE;
}

void ffmpeg_stop(Ffmpeg *ffmpeg) {
    if (ffmpeg->pid) kill(ffmpeg->pid, SIGKILL);
    reap(ffmpeg, 0);
}
