#include "output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Exit cannot_write(const char *name) { return failed("cannot write %s: %s", name, strerror(errno)); }

static int open_draft(OutputFile *file) {
    const char *slash = strrchr(file->path, '/');
    const int folder_length = slash ? (int)(slash - file->path) + 1 : 0;
    char folder[PATH_MAX + 1];
    unsigned long long tag = 0;
    if (getentropy(&tag, sizeof tag) != 0) return -1;
    snprintf(folder, sizeof folder, "%.*s.", folder_length, file->path);
    snprintf(file->draft, sizeof file->draft, "%.*s.molten-%016llx", folder_length, file->path, tag);
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    file->nameless = descriptor >= 0; /* NFS and FAT have no such files */
    return file->nameless ? descriptor : open(file->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

static bool name_draft(const OutputFile *file) {
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", fileno(file->stream));
    return linkat(AT_FDCWD, handle, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) == 0;
}

Exit output_open(OutputFile *file, const char *name) {
    *file = (OutputFile){.name = name};
    struct stat earlier;
    const bool exists = stat(name, &earlier) == 0;
    if (exists && !S_ISREG(earlier.st_mode)) {
        file->stream = fopen(name, "wbe");
        return file->stream ? DONE : cannot_write(name);
    }
    if (exists ? access(name, W_OK) != 0 : errno != ENOENT) return cannot_write(name);
    if (!realpath(name, file->path)) snprintf(file->path, sizeof file->path, "%s", name); /* through a link */

    const int descriptor = open_draft(file);
    if (descriptor < 0) return cannot_write(name);
    if (exists) fchmod(descriptor, earlier.st_mode & 0777);
    file->stream = fdopen(descriptor, "wb");
    if (file->stream) return DONE;
    close(descriptor);
    unlink(file->draft);
    return failed("out of memory");
}

Exit output_close(OutputFile *file, Exit result) {
    if (!file->stream) return result;
    if (result == DONE && (fflush(file->stream) != 0 || ferror(file->stream) || (file->nameless && !name_draft(file))))
        result = cannot_write(file->name);
    if (fclose(file->stream) != 0 && result == DONE) result = cannot_write(file->name);
    file->stream = NULL;
    if (!*file->draft) return result;
    if (result == DONE && rename(file->draft, file->path) != 0) result = cannot_write(file->name);
    if (result != DONE) unlink(file->draft);
    return result;
}

Exit make_folder(const char *path) {
    char part[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0') continue;
        snprintf(part, sizeof part, "%.*s", (int)end, path);
        if (mkdir(part, 0777) != 0 && errno != EEXIST)
            return failed("cannot make the folder %s: %s", part, strerror(errno));
    }
    return access(path, W_OK) == 0 ? DONE : cannot_write(path);
}
