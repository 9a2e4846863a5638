#include "base/base.h"

#include <stdarg.h>
#include <stdio.h>

void explain(molten_error *error, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

const char *molten_version(void) { return MOLTEN_VERSION; }
