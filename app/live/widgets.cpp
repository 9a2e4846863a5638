/* The controls, drawn by hand where ImGui's own would look like a debugger. */
#include "live/widgets_style.h"

static const float ROW_POINTS = 26, TRACK_POINTS = 4, KNOB_POINTS = 6.5f, SWATCH_POINTS = 22, TIP_POINTS = 300;
static const float FIELD_SHARE = 0.4f, KEYS_SHARE = 0.44f; /* of a row */

static ImU32 ink(unsigned rgb) { return ImGui::GetColorU32(tint(rgb)); }
static ImDrawList &canvas() { return *ImGui::GetWindowDrawList(); }
static float row_width() { return ImGui::GetContentRegionAvail().x; }
static float gap() { return ImGui::GetStyle().ItemSpacing.x; }
static ImRect last_box() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

static void write(const ImRect &box, const char *text, unsigned colour, float across) {
    const ImVec2 slack = box.GetSize() - ImGui::CalcTextSize(text);
    canvas().AddText(ImFloor(box.Min + slack * ImVec2(across, 0.5f)), ink(colour), text);
}

static void use_small_font() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); }

/* Leaves the cursor where something `width` wide would end the row. */
static void label_row(const char *label, float width, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    write({corner, corner + ImVec2(row_width(), height)}, label, THEME_TEXT, 0);
    ImGui::SetCursorScreenPos({corner.x + row_width() - width, corner.y});
}

static void draw_track(float left, float right, float y, float share) {
    const float half = points(TRACK_POINTS / 2);
    canvas().AddRectFilled({left, y - half}, {right, y + half}, ink(THEME_LIT_WELL), half);
    canvas().AddRectFilled({left, y - half}, {ImLerp(left, right, share), y + half}, ink(THEME_ACCENT), half);
}

static bool button(const char *label, ImVec2 size, bool lit) {
    const bool clicked = ImGui::InvisibleButton(label, size);
    const unsigned plain = ImGui::IsItemHovered() ? THEME_LIT_WELL : THEME_WELL;
    canvas().AddRectFilled(last_box().Min, last_box().Max, ink(lit ? unsigned{THEME_ACCENT} : plain),
                           ImGui::GetStyle().FrameRounding);
    write(last_box(), label, lit ? THEME_CARD : THEME_TEXT, 0.5f);
    return clicked;
}

/* ---- Words ---- */

void widget_text(const char *text, bool dim) {
    if (dim) use_small_font();
    ImGui::TextColored(tint(dim ? THEME_DIM_TEXT : THEME_TEXT), "%s", text);
    if (dim) ImGui::PopFont();
}

void widget_heading(const char *text) {
    ImGui::Dummy({0, points(2)});
    widget_text(text, true);
}

void widget_key(const char *keys, const char *effect) {
    const float column = ImGui::GetCursorPosX() + KEYS_SHARE * row_width();
    ImGui::TextColored(tint(THEME_ACCENT), "%s", keys);
    ImGui::SameLine(ImFloor(column));
    ImGui::TextUnformatted(effect);
}

void widget_gauge(double share) {
    ImGui::Dummy({row_width(), points(2 * TRACK_POINTS)});
    draw_track(last_box().Min.x, last_box().Max.x, last_box().GetCenter().y, float(share));
}

void widget_rule() {
    ImGui::Dummy({row_width(), points(2)});
    canvas().AddRectFilled(last_box().Min, {last_box().Max.x, last_box().Min.y + 1}, ink(THEME_WELL));
}

bool widget_fold(const char *label) {
    widget_rule();
    bool *open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(label));
    if (ImGui::InvisibleButton(label, {row_width(), ImGui::GetTextLineHeight() + points(2)})) *open = !*open;
    const bool is_open = *open;
    const ImRect box = last_box();
    const unsigned colour = ImGui::IsItemHovered() ? THEME_TEXT : THEME_DIM_TEXT;
    write(box, label, colour, 0);
    const float arm = points(4), rise = is_open ? -arm / 2 : arm / 2, x = box.Max.x - 2 * arm, y = box.GetCenter().y;
    const ImVec2 chevron[] = {{x - arm, y - rise}, {x, y + rise}, {x + arm, y - rise}};
    canvas().AddPolyline(chevron, 3, ink(colour), 0, points(1.5f));
    return is_open;
}

void widget_group_begin(const char *name) {
    ImGui::PushID(name);
    ImGui::BeginGroup();
}

void widget_group_end(const char *help) {
    ImGui::EndGroup();
    ImGui::PopID();
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    /* Beside the panel, where it covers no control. */
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + gap(), last_box().Min.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImGui::GetStyle().FramePadding * ImVec2(1, 1.5f));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().FrameRounding);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(TIP_POINTS));
    widget_text(help, true);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

/* ---- Choices ---- */

static float share_of_row(int count) { return ImFloor((row_width() - gap() * float(count - 1)) / float(count)); }

int widget_segments(const char *const *labels, int count, int chosen) {
    const float width = share_of_row(count);
    int clicked = -1;
    for (int i = 0; i < count; i++) {
        if (i > 0) ImGui::SameLine();
        if (button(labels[i], {width, points(ROW_POINTS + 4)}, i == chosen)) clicked = i;
    }
    return clicked;
}

int widget_buttons(const char *const *labels, int count, int chosen) {
    use_small_font();
    float padding = share_of_row(count);
    for (int i = 0; i < count; i++) padding -= ImGui::CalcTextSize(labels[i]).x / float(count);
    int clicked = -1;
    for (int i = 0; i < count; i++) {
        if (i > 0) ImGui::SameLine();
        const float width = i + 1 < count ? ImFloor(ImGui::CalcTextSize(labels[i]).x + padding) : row_width();
        if (button(labels[i], {width, points(ROW_POINTS)}, i == chosen)) clicked = i;
    }
    ImGui::PopFont();
    return clicked;
}

int widget_chips(const char *const *labels, int count, int chosen) {
    const float right = ImGui::GetCursorScreenPos().x + row_width();
    int clicked = -1;
    use_small_font();
    for (int i = 0; i < count; i++) {
        const ImVec2 size = ImGui::CalcTextSize(labels[i]) + ImGui::GetStyle().FramePadding * 2;
        if (i > 0 && last_box().Max.x + gap() + size.x <= right) ImGui::SameLine();
        if (button(labels[i], size, i == chosen)) clicked = i;
    }
    ImGui::PopFont();
    return clicked;
}

int widget_ramps(const uint32_t *colours, int ramps, int colours_each) {
    const ImVec2 size = {share_of_row(ramps), points(SWATCH_POINTS - 6)};
    int clicked = -1;
    for (int i = 0; i < ramps; i++, colours += colours_each) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushID(i);
        if (ImGui::InvisibleButton("ramp", size)) clicked = i;
        ImGui::PopID();
        ImRect box = last_box();
        if (ImGui::IsItemHovered()) box.Expand(points(1));
        const float cap = ImFloor(box.GetHeight() / 3), span = (box.GetWidth() - 2 * cap) / float(colours_each - 1);
        canvas().AddRectFilled(box.Min, {box.GetCenter().x, box.Max.y}, ink(colours[0]), cap);
        canvas().AddRectFilled({box.GetCenter().x, box.Min.y}, box.Max, ink(colours[colours_each - 1]), cap);
        for (int stop = 0; stop + 1 < colours_each; stop++) {
            const ImU32 from = ink(colours[stop]), to = ink(colours[stop + 1]);
            const float left = box.Min.x + cap + span * float(stop);
            canvas().AddRectFilledMultiColor({ImFloor(left), box.Min.y}, {ImFloor(left + span) + 1, box.Max.y}, from,
                                             to, to, from);
        }
    }
    return clicked;
}

/* ---- Values ---- */

bool widget_slider(const char *label, const char *value, double *share) {
    const float knob = points(KNOB_POINTS), text = ImGui::GetTextLineHeight();
    ImGui::InvisibleButton(label, {row_width(), text + 2 * knob + points(2)});
    const ImRect box = last_box(), words = {box.Min, {box.Max.x, box.Min.y + text}};
    const float left = box.Min.x + knob, right = box.Max.x - knob, y = box.Max.y - knob;
    const bool held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    if (held) *share = ImSaturate((ImGui::GetIO().MousePos.x - left) / (right - left));
    write(words, label, THEME_TEXT, 0);
    write(words, value, held ? THEME_ACCENT : THEME_DIM_TEXT, 1);
    const float x = ImLerp(left, right, float(*share));
    draw_track(box.Min.x, box.Max.x, y, (x - box.Min.x) / box.GetWidth());
    canvas().AddCircleFilled({x, y}, held || ImGui::IsItemHovered() ? knob : knob - points(1), ink(THEME_TEXT));
    return held;
}

bool widget_switch(const char *label, bool *on) {
    const bool clicked = ImGui::InvisibleButton(label, {row_width(), points(SWATCH_POINTS)});
    *on = *on != clicked;
    const ImRect box = last_box();
    const float radius = points(9), y = ImFloor(box.GetCenter().y), right = box.Max.x - radius,
                left = right - 1.6f * radius;
    write(box, label, THEME_TEXT, 0);
    canvas().AddRectFilled({left - radius, y - radius}, {right + radius, y + radius},
                           ink(*on ? THEME_ACCENT : THEME_LIT_WELL), radius);
    canvas().AddCircleFilled({*on ? right : left, y}, points(KNOB_POINTS), ink(THEME_TEXT));
    return clicked;
}

bool widget_field(const char *label, char *text, size_t size) {
    label_row(label, ImFloor(FIELD_SHARE * row_width()), ImGui::GetFrameHeight());
    ImGui::SetNextItemWidth(row_width());
    return ImGui::InputText("##field", text, size,
                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

static bool swatch(uint32_t *colour, float side) {
    if (ImGui::InvisibleButton("swatch", {side, side})) ImGui::OpenPopup("picker");
    const ImVec2 centre = last_box().GetCenter();
    canvas().AddCircleFilled(centre, side / 2, ink(ImGui::IsItemHovered() ? THEME_TEXT : THEME_LIT_WELL));
    canvas().AddCircleFilled(centre, side / 2 - points(1), ink(*colour));
    if (!ImGui::BeginPopup("picker", ImGuiWindowFlags_NoMove)) return false;
    ImVec4 picked = tint(*colour);
    const bool changed = ImGui::ColorPicker3("##colour", &picked.x,
                                             ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                                 ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
    ImGui::EndPopup();
    *colour = ImGui::ColorConvertFloat4ToU32({picked.z, picked.y, picked.x, 0});
    return changed;
}

bool widget_colours(const char *label, uint32_t *colours, int *count, int least, int most) {
    const float side = points(SWATCH_POINTS);
    const int before = *count;
    if (least == most) label_row(label, float(most) * (side + gap()) - gap(), side);
    const float right = ImGui::GetCursorScreenPos().x + row_width();
    bool changed = false;
    for (int i = 0; i < before; i++) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushID(i);
        changed = swatch(&colours[i], side) || changed;
        ImGui::PopID();
    }
    if (least == most) return changed;
    ImGui::SameLine(0, right - last_box().Max.x - 2 * side - gap());
    if (button("-", {side, side}, false) && before > least) --*count;
    ImGui::SameLine();
    if (button("+", {side, side}, false) && before < most) colours[(*count)++] = colours[before - 1];
    return changed || *count != before;
}
