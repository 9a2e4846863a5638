/* Dear ImGui's surroundings: its font, style, input and output. */
#include <backends/imgui_impl_opengl3.h>
#include <fontconfig/fontconfig.h>

#include "live/raster.h"
#include "live/widgets_style.h"

static const float TEXT_POINTS = 15, SMALL_POINTS = 12, MARGIN_POINTS = 16, WIDEST_NOTICE_POINTS = 640;
static const float CARD_OPACITY = 0.95f;

static struct {
    bool gl, holding; /* a press that began on the panel */
    float density, scale;
    Uint64 ticks;
    ImVec2 sizes[CARD_COUNT], earlier_sizes[CARD_COUNT], panel_corner;
    Card card;
} state; /* NOLINT(cert-err58-cpp): ImVec2's constructor only zeroes */

float points(float length) { return SDL_roundf(length * state.scale); }

/* ---- Looks ---- */

static void load_fonts() {
    static const ImWchar LETTERS[] = {0x20, 0x17F, 0x370, 0x45F, 0}; /* Latin, Greek and Cyrillic */
    FcConfig *fonts = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse(reinterpret_cast<const FcChar8 *>("sans-serif:fontformat=TrueType"));
    FcConfigSubstitute(fonts, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult found = FcResultNoMatch;
    FcPattern *match = FcFontMatch(fonts, wanted, &found);
    FcChar8 *path = nullptr, *format = nullptr;
    const bool usable = FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch &&
                        FcPatternGetString(match, FC_FONTFORMAT, 0, &format) == FcResultMatch &&
                        SDL_strcmp(reinterpret_cast<char *>(format), "TrueType") == 0;

    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    const float sizes[] = {TEXT_POINTS, SMALL_POINTS};
    for (const float size : sizes) {
        ImFontConfig config;
        config.SizePixels = points(size);
        config.OversampleH = 1; /* a texel to a pixel, so that both back ends draw the same letters */
        config.PixelSnapH = true;
        config.RasterizerMultiply = 1.15f;
        if (usable) atlas->AddFontFromFileTTF(reinterpret_cast<char *>(path), config.SizePixels, &config, LETTERS);
        else atlas->AddFontDefault(&config);
    }
    atlas->Build();
    if (match != nullptr) FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    FcConfigDestroy(fonts);
    if (state.gl) ImGui_ImplOpenGL3_DestroyDeviceObjects(); /* it makes them again, with these fonts */
}

static void set_style() {
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {18, 14};
    style.WindowMinSize = {1, 1};
    style.FramePadding = {10, 5};
    style.ItemSpacing = {6, 6};
    style.WindowRounding = 12;
    style.PopupRounding = 8;
    style.FrameRounding = style.ScrollbarRounding = 6;
    style.ScrollbarSize = 8;
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(state.scale);
    static const struct {
        ImGuiCol part;
        unsigned colour;
        float alpha;
    } PARTS[] = {
        {ImGuiCol_WindowBg, THEME_CARD, CARD_OPACITY},
        {ImGuiCol_PopupBg, THEME_CARD, 1},
        {ImGuiCol_Border, THEME_TEXT, 0.1f},
        {ImGuiCol_Text, THEME_TEXT, 1},
        {ImGuiCol_TextDisabled, THEME_DIM_TEXT, 1},
        {ImGuiCol_TextSelectedBg, THEME_ACCENT, 0.4f},
        {ImGuiCol_FrameBg, THEME_WELL, 1},
        {ImGuiCol_FrameBgHovered, THEME_WELL, 1},
        {ImGuiCol_FrameBgActive, THEME_WELL, 1},
        {ImGuiCol_ScrollbarBg, THEME_CARD, 0},
        {ImGuiCol_ScrollbarGrab, THEME_LIT_WELL, 1},
        {ImGuiCol_ScrollbarGrabHovered, THEME_DIM_TEXT, 1},
        {ImGuiCol_ScrollbarGrabActive, THEME_ACCENT, 1},
    };
    for (const auto &it : PARTS) style.Colors[it.part] = tint(it.colour, it.alpha);
}

void widgets_start(bool gl) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    static const struct {
        ImGuiKey key;
        SDL_Scancode code;
    } KEYS[] = {
        {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT}, {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
        {ImGuiKey_Home, SDL_SCANCODE_HOME},      {ImGuiKey_End, SDL_SCANCODE_END},
        {ImGuiKey_Delete, SDL_SCANCODE_DELETE},  {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
        {ImGuiKey_Enter, SDL_SCANCODE_RETURN},   {ImGuiKey_KeyPadEnter, SDL_SCANCODE_KP_ENTER},
        {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},  {ImGuiKey_A, SDL_SCANCODE_A},
    };
    for (const auto &it : KEYS) io.KeyMap[it.key] = it.code;
    state.gl = gl;
    int profile = 0;
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, &profile);
    if (gl) ImGui_ImplOpenGL3_Init(profile == SDL_GL_CONTEXT_PROFILE_ES ? "#version 300 es" : "#version 150");
}

void widgets_stop() {
    if (state.gl) ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

/* ---- Input ---- */

/* ImGui's own answer is a frame old, which would let a quick click through to the lava. */
static bool wants_mouse() {
    const ImVec2 mouse = ImGui::GetIO().MousePos, corner = state.panel_corner, size = state.sizes[CARD_PANEL];
    const bool over =
        mouse.x >= corner.x && mouse.x < corner.x + size.x && mouse.y >= corner.y && mouse.y < corner.y + size.y;
    return over || state.holding || (size.x > 0 && ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup));
}

static bool move_mouse(int x, int y) {
    const bool wanted_before = wants_mouse();
    ImGui::GetIO().MousePos = {static_cast<float>(x) * state.density, static_cast<float>(y) * state.density};
    return wanted_before || wants_mouse();
}

bool widgets_take(const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return move_mouse(event->motion.x, event->motion.y) && (state.holding || event->motion.state == 0);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        if (event->button.button != SDL_BUTTON_LEFT) return false;
        const bool held = state.holding;
        move_mouse(event->button.x, event->button.y);
        io.MouseDown[0] = state.holding = event->type == SDL_MOUSEBUTTONDOWN && (wants_mouse() || io.WantTextInput);
        return held || state.holding;
    }
    case SDL_MOUSEWHEEL:
        if (wants_mouse()) io.MouseWheel += event->wheel.preciseY;
        return wants_mouse();
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        io.KeysDown[event->key.keysym.scancode] = event->type == SDL_KEYDOWN && io.WantTextInput;
        io.KeyCtrl = (event->key.keysym.mod & KMOD_CTRL) != 0;
        io.KeyShift = (event->key.keysym.mod & KMOD_SHIFT) != 0;
        return io.WantTextInput;
    case SDL_TEXTINPUT:
        if (io.WantTextInput) io.AddInputCharactersUTF8(event->text.text);
        return io.WantTextInput;
    default: return false;
    }
}

/* ---- Frames ---- */

void widgets_begin(int width, int height, float density, float zoom) {
    ImGuiIO &io = ImGui::GetIO();
    state.density = density;
    const float scale = SDL_roundf(8 * density * zoom) / 8; /* a fractional density wavers with the window's size */
    if (scale != state.scale) {
        state.scale = scale;
        load_fonts();
        set_style();
    }
    const Uint64 ticks = SDL_GetTicks64();
    io.DeltaTime = static_cast<float>(SDL_max(ticks - state.ticks, 1U)) / 1000;
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    state.ticks = ticks;
    for (int i = 0; i < CARD_COUNT; i++) state.earlier_sizes[i] = state.sizes[i], state.sizes[i] = {};
    if (state.gl) ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

static void draw_on_surface(const ImDrawData *frame, SDL_Surface *surface) {
    Raster raster = {surface, {}, nullptr, 0, 0};
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&raster.texture, &raster.texture_width, &raster.texture_height);
    for (int i = 0; i < frame->CmdListsCount; i++) {
        const ImDrawList *list = frame->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            raster.clip = {int(clip.x), int(clip.y), int(clip.z - clip.x), int(clip.w - clip.y)};
            Corner corners[3];
            for (unsigned n = 0; n < command.ElemCount; n++) {
                const ImDrawVert &vertex =
                    list->VtxBuffer.Data[command.VtxOffset + list->IdxBuffer.Data[command.IdxOffset + n]];
                corners[n % 3] = {vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y, vertex.col};
                if (n % 3 == 2) raster_triangle(&raster, corners);
            }
        }
    }
}

bool widgets_end(SDL_Surface *surface) {
    ImGui::Render();
    if (surface != nullptr) draw_on_surface(ImGui::GetDrawData(), surface);
    else if (ImGui::GetDrawData()->TotalVtxCount > 0) ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    bool moved = false;
    for (int i = 0; i < CARD_COUNT; i++)
        moved = moved || state.sizes[i].x != state.earlier_sizes[i].x || state.sizes[i].y != state.earlier_sizes[i].y;
    return moved;
}

void card_begin(Card card, float width, float opacity) {
    static const struct {
        const char *name;
        float x, y; /* its place, as a share of the room that there is */
    } CARDS[] = {{"panel", 0, 0}, {"notice", 0.5f, 1}, {"help", 0.5f, 0.5f}};
    const float margin = points(MARGIN_POINTS), panel = state.sizes[CARD_PANEL].x;
    ImVec2 corner = {margin, margin}, room = ImGui::GetIO().DisplaySize - corner * 2;
    if (panel > 0 && room.x > 2 * panel) corner.x += panel + margin, room.x -= panel + margin;
    const ImVec2 place = {CARDS[card].x, CARDS[card].y};
    ImGui::SetNextWindowPos(corner + room * place, ImGuiCond_Always, place);
    ImGui::SetNextWindowSizeConstraints({points(width), 0}, {width > 0 ? points(width) : FLT_MAX, ImMax(room.y, 1.0f)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, opacity);
    ImGui::Begin(CARDS[card].name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     (card == CARD_PANEL ? 0 : ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing));
    ImGui::PushTextWrapPos(width > 0 ? 0 : ImClamp(room.x - margin, 1.0f, points(WIDEST_NOTICE_POINTS)));
    state.card = card;
}

/* In the padding, clear of the corners: ImGui's own would stick out of them, and narrow the rows. */
static void draw_scrollbar(ImGuiWindow *card) {
    const ImGuiStyle &style = ImGui::GetStyle();
    const ImVec2 inset = {points(3), style.WindowRounding}, end = card->Pos + card->Size - inset;
    const ImRect box = {{end.x - style.ScrollbarSize, card->Pos.y + inset.y}, end};
    auto scroll = ImS64(card->Scroll.y);
    ImGui::PushClipRect(box.Min, box.Max, false);
    ImGui::ScrollbarEx(box, card->GetID("scrollbar"), ImGuiAxis_Y, &scroll, ImS64(card->Size.y),
                       ImS64(card->Size.y + card->ScrollMax.y), 0);
    ImGui::PopClipRect();
    card->Scroll.y = float(scroll);
}

void card_end() {
    if (state.card == CARD_PANEL && ImGui::GetScrollMaxY() > 0) draw_scrollbar(ImGui::GetCurrentWindow());
    state.sizes[state.card] = ImGui::GetWindowSize();
    if (state.card == CARD_PANEL) state.panel_corner = ImGui::GetWindowPos();
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}
