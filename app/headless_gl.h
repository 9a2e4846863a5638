/* A GL context with no display, through EGL. */
#pragma once

#include <molten/molten.h>

typedef struct {
    void *display, *context;
} HeadlessGl;

/* Makes a context for this back end current, and returns its loader; or returns NULL. Hardware comes first, and
 * AUTO takes nothing else. GL_FRAGMENT gets OpenGL ES, as a browser would. */
molten_gl_loader headless_gl_open(HeadlessGl *gl, molten_backend backend);
void headless_gl_close(HeadlessGl *gl);
