#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool (*hear)(void *user, const char *line);
static void *hearer;

void report_listen(bool (*listener)(void *user, const char *line), void *user) {
    hear = listener;
    hearer = user;
}

static void disarm(unsigned char *text) {
    for (; *text; text++) {
        const bool upper_control = text[0] == 0xC2 && text[1] >= 0x80 && text[1] < 0xA0; /* in UTF-8 */
        if (upper_control) text[1] = '?';
        if (upper_control || *text < ' ' || *text == 0x7F) *text = '?';
    }
}

void say(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    disarm((unsigned char *)line);
    if (!hear || hear(hearer, line)) fprintf(stderr, "molten: %s\n", line);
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
