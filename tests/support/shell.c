#include "support/shell.h"

#include <ftw.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/molten-test-XXXXXX";
static char command[8192];

void enter_scratch(void) {
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
    char path[8192];
    snprintf(path, sizeof path, "%s:%s", BUILD_ROOT, getenv("PATH"));
    setenv("PATH", path, true);
    setenv("SOURCE", SOURCE_ROOT, true);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("BXFI_MAP"); /* Criterion's mark on its own workers */
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int kind, __attribute__((unused)) struct FTW *place) {
    return remove(path);
}

void leave_scratch(void) { nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

static void collect(int file, char *text, size_t size) {
    const ssize_t length = pread(file, text, size - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    close(file);
}

const Run *shell(const char *format, ...) {
    static Run run;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    const int out = memfd_create("out", MFD_CLOEXEC), err = memfd_create("err", MFD_CLOEXEC);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", 0, 0);
    posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, err, STDERR_FILENO);
    pid_t child = 0;
    int status = 0;
    cr_assert(posix_spawnp(&child, "bash", &files, NULL, (char *[]){"bash", "-o", "pipefail", "-c", command, NULL},
                           environ) == 0);
    posix_spawn_file_actions_destroy(&files);
    cr_assert(waitpid(child, &status, 0) == child);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    collect(out, run.out, sizeof run.out);
    collect(err, run.err, sizeof run.err);
    return &run;
}

const char *succeeded(const Run *run) {
    cr_assert(run->status == 0, "%s\nended with %d: %s%.500s", command, run->status, run->err, run->out);
    return run->out;
}

void expect_complaint(const Run *run, int status, const char *cause) {
    cr_expect(run->status == status && count_lines(run->err) == 1 && strstr(run->err, cause),
              "%s\nshould end with %d and one line about '%s', but ended with %d: %s", command, status, cause,
              run->status, run->err);
}

FILE *open_data(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/data/%s", SOURCE_ROOT, name);
    FILE *file = fopen(path, "r");
    cr_assert(file, "%s", path);
    return file;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

int count_lines(const char *text) {
    int lines = 0;
    for (; *text; text++) lines += *text == '\n';
    return lines;
}
