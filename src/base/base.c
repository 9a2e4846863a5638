#include "base/base.h"

#include <stdarg.h>
#include <stdio.h>

molten_status fail(molten_error *error, molten_status status, const char *format, ...) {
    if (!error) return status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

const char *molten_version(void) { return MOLTEN_VERSION; }
