#include "headless_gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

typedef struct {
    EGLenum api;
    EGLint major, minor;
} Version;

static bool make_current(HeadlessGl *gl, Version version) {
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, version.major, EGL_CONTEXT_MINOR_VERSION, version.minor,
                             EGL_NONE};
    if (!eglBindAPI(version.api)) return false;
    gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    return gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

static bool open_device(HeadlessGl *gl, EGLDeviceEXT device, molten_backend backend) {
    static const Version versions[] = {{EGL_OPENGL_API, 4, 3}, {EGL_OPENGL_ES_API, 3, 0}, {EGL_OPENGL_API, 3, 3}};
    gl->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (eglInitialize(gl->display, NULL, NULL))
        for (size_t i = backend == MOLTEN_BACKEND_GL_FRAGMENT; i < sizeof versions / sizeof *versions; i++)
            if (make_current(gl, versions[i])) return true;
    headless_gl_close(gl);
    return false;
}

molten_gl_loader headless_gl_open(HeadlessGl *gl, molten_backend backend) {
    *gl = (HeadlessGl){0};
    const PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC ask =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !ask || !list(MAX_DEVICES, devices, &count)) return NULL;
    for (int software = 0; software <= (backend != MOLTEN_BACKEND_AUTO); software++)
        for (int i = 0; i < count; i++) {
            const char *extensions = ask(devices[i], EGL_EXTENSIONS);
            const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
            if (is_software == software && open_device(gl, devices[i], backend)) return eglGetProcAddress;
        }
    return NULL;
}

void headless_gl_close(HeadlessGl *gl) {
    if (!gl->display) return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (gl->context) eglDestroyContext(gl->display, gl->context);
    eglTerminate(gl->display);
    *gl = (HeadlessGl){0};
}
