/* Draws a lamp inside a host's own GL context, under something that the host draws. Click to warm the wax.
 *
 *     cc window.c $(pkg-config --cflags --libs molten sdl2 gl) -o window && ./window */
#include <stdio.h>

#include <SDL2/SDL.h>
#include <SDL2/SDL_opengl.h>
#include <molten/molten.h>

enum { WIDTH = 960, HEIGHT = 540, BAR_HEIGHT = 6, BAR_MILLISECONDS = 10000 };

static molten_gl_function load(const char *name) { return (molten_gl_function)SDL_GL_GetProcAddress(name); }

static bool take_input(molten_scene *scene) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_MOUSEBUTTONDOWN)
            molten_poke(scene, (double)event.button.x / WIDTH, (double)event.button.y / HEIGHT, NULL);
    }
    return true;
}

static molten_status play(SDL_Window *window, molten_scene *scene, molten_error *error) {
    /* The host's state is set once: Molten leaves it as it found it. */
    glEnable(GL_SCISSOR_TEST);
    glClearColor(1, 1, 1, 1);
    molten_status status = MOLTEN_OK;
    for (Uint64 before = SDL_GetTicks64(); status == MOLTEN_OK && take_input(scene);) {
        const Uint64 now = SDL_GetTicks64();
        status = molten_advance(scene, (double)(now - before) / 1000, error);
        if (status == MOLTEN_OK) status = molten_draw_gl(scene, 0, error);
        before = now;

        glScissor(0, 0, (int)(now % BAR_MILLISECONDS) * WIDTH / BAR_MILLISECONDS, BAR_HEIGHT);
        glClear(GL_COLOR_BUFFER_BIT);
        SDL_GL_SwapWindow(window);
    }
    return status;
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window =
        SDL_CreateWindow("Molten", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    molten_def def = molten_defaults();
    def.preset = "lamp:fill";
    def.width = WIDTH;
    def.height = HEIGHT;
    def.backend = MOLTEN_BACKEND_GL;
    def.gl_loader = load;
    molten_scene *scene = NULL;
    molten_error error;
    molten_status status = molten_create(&def, &scene, &error);
    if (status == MOLTEN_OK) status = play(window, scene, &error);
    if (status != MOLTEN_OK) fprintf(stderr, "%s\n", error.message);
    molten_destroy(&scene);
    SDL_Quit();
    return status != MOLTEN_OK;
}
