#include "export/raw_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Exit scratch_open(int *file) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder) folder = P_tmpdir;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/molten-XXXXXX", folder);
    *file = mkostemp(path, O_CLOEXEC);
    if (*file < 0) return failed("cannot make a scratch file in %s: %s", folder, strerror(errno));
    unlink(path);
    return DONE;
}

bool write_all(int file, const void *bytes, size_t size, bool (*give_up)(void)) {
    for (size_t done = 0; done < size;) {
        if (give_up && give_up()) return errno = EINTR, false;
        const ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written >= 0) done += (size_t)written;
        else if (errno == EAGAIN) poll(&(struct pollfd){file, POLLOUT}, 1, -1); /* a pipe left non-blocking */
        else if (errno != EINTR) return false;
    }
    return true;
}
