#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void say(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *letter = line; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == '\x7f') *letter = '?';
    fprintf(stderr, "molten: %s\n", line);
}

Exit outcome(molten_status status, const molten_error *error) {
    if (status == MOLTEN_OK) return DONE;
    say("%s", error->message);
    return status == MOLTEN_INVALID ? MISUSED : FAILED;
}

Exit flush_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return DONE;
    return failed("cannot write to standard output: %s", strerror(errno));
}
