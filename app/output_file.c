#include "output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Exit cannot_write(const char *name) { return failed("cannot write %s: %s", name, strerror(errno)); }

static mode_t usual_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

Exit output_open(OutputFile *file, const char *name) {
    *file = (OutputFile){.name = name};
    struct stat earlier;
    const bool exists = stat(name, &earlier) == 0;
    if (exists && !S_ISREG(earlier.st_mode)) {
        file->stream = fopen(name, "wb");
        return file->stream ? DONE : cannot_write(name);
    }
    if (exists ? access(name, W_OK) != 0 : errno != ENOENT) return cannot_write(name);
    if (!realpath(name, file->path)) snprintf(file->path, sizeof file->path, "%s", name); /* through a link */

    const char *slash = strrchr(file->path, '/');
    snprintf(file->draft, sizeof file->draft, "%.*s.molten-XXXXXX", slash ? (int)(slash - file->path) + 1 : 0,
             file->path);
    const int descriptor = mkstemp(file->draft);
    if (descriptor < 0) return cannot_write(name);
    fchmod(descriptor, exists ? earlier.st_mode & 0777 : usual_mode());
    file->stream = fdopen(descriptor, "wb");
    if (file->stream) return DONE;
    close(descriptor);
    unlink(file->draft);
    return failed("out of memory");
}

Exit output_close(OutputFile *file, Exit result) {
    if (!file->stream) return result;
    const bool spoilt = ferror(file->stream);
    if ((fclose(file->stream) != 0 || spoilt) && result == DONE) result = cannot_write(file->name);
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
    return DONE;
}
