#include "live/x11.h"

#include <SDL_syswm.h>
#include <X11/Xatom.h>

static const double USUAL_DPI = 96, MOST_ZOOM = 8;

/* Another program may destroy our window, or the one that holds it, at any moment. Xlib's own answer to that is to
 * exit. */
static int overlook(Display *display, XErrorEvent *error) {
    (void)display, (void)error;
    return 0;
}

static void mark_as_desktop(Display *display, Window window) {
    const Atom desktop = XInternAtom(display, "_NET_WM_WINDOW_TYPE_DESKTOP", False);
    const long every_workspace = -1;
    XChangeProperty(display, window, XInternAtom(display, "_NET_WM_WINDOW_TYPE", False), XA_ATOM, 32, PropModeReplace,
                    (const unsigned char *)&desktop, 1);
    XChangeProperty(display, window, XInternAtom(display, "_NET_WM_DESKTOP", False), XA_CARDINAL, 32, PropModeReplace,
                    (const unsigned char *)&every_workspace, 1);
}

/* A window of our own inside the host's works whatever visual the host chose, and leaves nothing behind. */
static Exit become_backdrop(X11Window *x11, const Options *options, SDL_Rect *size) {
    Display *display = x11->display;
    x11->host = options->window_id ? options->window_id : DefaultRootWindow(display);
    XWindowAttributes host;
    if (!XGetWindowAttributes(display, x11->host, &host) || host.class == InputOnly)
        return misused("there is no window 0x%lx to draw in", x11->host);
    *size = (SDL_Rect){0, 0, host.width, host.height};
    x11->follows_host = options->window_id || !options->monitor;
    if (!x11->follows_host) SDL_GetDisplayBounds(options->monitor - 1, size);
    XSelectInput(display, x11->host, StructureNotifyMask);
    /* Keys and clicks pass to the host. SDL must not learn that the window is mapped, or on closing it would wait for
     * ever for one that the host has destroyed to be unmapped. */
    XSelectInput(display, x11->window, ExposureMask | VisibilityChangeMask);
    if (options->wallpaper && !options->window_id) mark_as_desktop(display, x11->window);
    else
        XChangeWindowAttributes(display, x11->window, CWOverrideRedirect,
                                &(XSetWindowAttributes){.override_redirect = True});
    XReparentWindow(display, x11->window, x11->host, size->x, size->y);
    XLowerWindow(display, x11->window);
    return DONE;
}

Exit x11_adopt(X11Window *x11, SDL_Window *window, const Options *options, SDL_Rect *size) {
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version);
    const bool on_x11 = SDL_GetWindowWMInfo(window, &system) && system.subsystem == SDL_SYSWM_X11;
    /* Xwayland has windows to draw in, but a root that nobody sees. */
    if (is_backdrop(options) && (!on_x11 || (!options->window_id && SDL_getenv("WAYLAND_DISPLAY"))))
        return failed("a wallpaper or a screensaver needs X11; Wayland has only the window");
    if (!on_x11) return DONE;
    *x11 = (X11Window){system.info.x11.display, system.info.x11.window};
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    XSetErrorHandler(overlook);
    if (is_backdrop(options)) return become_backdrop(x11, options, size);
    XWindowAttributes own;
    XGetWindowAttributes(x11->display, x11->window, &own);
    XSelectInput(x11->display, x11->window, own.your_event_mask | VisibilityChangeMask);
    return DONE;
}

void x11_show(const X11Window *x11, SDL_Window *window) {
    if (!x11->host) {
        SDL_ShowWindow(window);
        return;
    }
    XMapWindow(x11->display, x11->window); /* SDL would raise it, and take the focus */
    XSync(x11->display, False);
}

void x11_let_go(const X11Window *x11) {
    if (x11->display) XSync(x11->display, False); /* while errors are still overlooked: SDL_Quit ends that */
}

void x11_hear(X11Window *x11, SDL_Window *window, const SDL_Event *event) {
    if (event->type != SDL_SYSWMEVENT || !x11->display) return;
    const XEvent *news = &event->syswm.msg->msg.x11.event;
    const bool ours = news->xany.window == x11->window;
    if (ours && news->type == VisibilityNotify) x11->covered = news->xvisibility.state == VisibilityFullyObscured;
    if (!ours && news->xany.window != x11->host) return;
    if (news->type == DestroyNotify) x11->orphaned = true;
    if (news->type == UnmapNotify) x11->covered = true;
    if (news->type == ConfigureNotify && x11->follows_host)
        SDL_SetWindowSize(window, news->xconfigure.width, news->xconfigure.height);
}

float x11_zoom(const X11Window *x11) {
    const char *dpi = x11->display ? XGetDefault(x11->display, "Xft", "dpi") : NULL;
    return dpi ? (float)SDL_clamp(SDL_atof(dpi) / USUAL_DPI, 1, MOST_ZOOM) : 1;
}
