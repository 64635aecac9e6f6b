// Feeds ImGui one event at a time, and draws its lists with SDL_RenderGeometryRaw.
#include "ui/window.hpp"

#include "core/embedded.hpp"
#include "platform/window.hpp"
#include "ui/imgui_keys.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <stdexcept>

namespace lintel::edit {
namespace {

using Clock = std::chrono::steady_clock;

/// After a click or a key, ImGui needs a few frames to open, size and focus things.
constexpr int settling_frames = 4;

void share_clipboard(ImGuiIO& io) {
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void*) -> const char* {
        static std::unique_ptr<char, void (*)(void*)> text(nullptr, SDL_free);
        text.reset(SDL_GetClipboardText());
        return text.get();
    };
}

/// The UI scale, rounded down to a quarter, as a monitor's reported DPI is seldom exact.
double scale_by_dpi(int display) {
    float dpi = 0;
    SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr);
    return std::clamp(std::floor(dpi / 24 + 0.1) / 4, 1.0, 3.0);
}

} // namespace

Vec2 Window::fitting_size(std::optional<Vec2> remembered) {
    SDL_Rect room{0, 0, 1600, 1000};
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        SDL_GetDisplayUsableBounds(0, &room);
    }
    const Vec2 screen{1.0 * room.w, 1.0 * room.h};
    return remembered ? Vec2{std::min(remembered->x, screen.x), std::min(remembered->y, screen.y)}
                      : screen * 0.9;
}

Window::Window(Vec2 size, std::optional<double> scale) : chosen_scale_(scale) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // A signal must not open a prompt.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (std::string cause; !display_.open(
            {"Lintel editor", static_cast<int>(size.x), static_cast<int>(size.y)}, cause)) {
        throw std::runtime_error("cannot open a window: " + cause +
                                 "; `lintel check`, `import`, `bake` and `render` need none");
    }
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    set_up_imgui_keys();
    share_clipboard(io);
    measure();
    frames_to_settle_ = settling_frames;
}

Window::~Window() {
    ImGui::DestroyContext();
}

void Window::wake() {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        SDL_SetWindowTitle(display_.window(), title.c_str());
    }
}

void Window::measure() {
    int units = 0;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(display_.window(), &units, nullptr);
    SDL_GetRendererOutputSize(display_.renderer(), &width, &height);
    ImGui::GetIO().DisplaySize =
        to_imgui(Vec2{std::max(1.0 * width, 1.0), std::max(1.0 * height, 1.0)});
    density_ = width > 0 && units > 0 ? 1.0 * width / units : 1;

    const double default_scale = density_ > 1.05
                                     ? std::round(density_ * 4) / 4
                                     : scale_by_dpi(SDL_GetWindowDisplayIndex(display_.window()));
    if (const double scale = chosen_scale_.value_or(default_scale); scale != scale_) {
        scale_ = scale;
        set_style(scale);
        load_font();
    }
}

void Window::load_font() {
    // Latin, Greek, Cyrillic, punctuation and arrows.
    static constexpr std::array<ImWchar, 11> letters{0x20,   0x17f,  0x370,  0x4ff,  0x2010, 0x2027,
                                                     0x2190, 0x2193, 0x25b4, 0x25be, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontConfig config;
    config.SizePixels = std::round(font_points * static_cast<float>(scale_));
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.FontDataOwnedByAtlas = false;
    const std::string_view font = embedded_fonts().front().bytes;
    atlas.AddFontFromMemoryTTF(const_cast<char*>(font.data()), count_of(font), config.SizePixels,
                               &config, letters.data());
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    font_.reset(SDL_CreateTexture(display_.renderer(), SDL_PIXELFORMAT_RGBA32,
                                  SDL_TEXTUREACCESS_STATIC, width, height));
    SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
    atlas.SetTexID(texture_id(font_.get()));
}

bool Window::wait(std::chrono::milliseconds longest) {
    return !events_.empty() || frames_to_settle_ > 0 || owes_a_frame_ ||
           SDL_WaitEventTimeout(nullptr, static_cast<int>(longest.count())) != 0;
}

void Window::point_at(int x, int y) const {
    ImGui::GetIO().MousePos = to_imgui(Vec2{1.0 * x, 1.0 * y} * density_);
}

void Window::take_key(const SDL_KeyboardEvent& event, bool is_typing, FrameInput& input) {
    give_key_to_imgui(event, is_typing);
    const SDL_Keysym& key = event.keysym;
    const bool is_down = event.state == SDL_PRESSED;
    const auto has = [&](unsigned modifier) { return (key.mod & modifier) != 0; };
    key_was_command_ = is_down && !is_typing;
    held_[key.scancode] = key_was_command_ && !has(KMOD_CTRL) && !has(KMOD_ALT);
    if (is_down) {
        const std::string with = std::string(has(KMOD_CTRL) ? "Ctrl+" : "") +
                                 (has(KMOD_ALT) ? "Alt+" : "") + (has(KMOD_SHIFT) ? "Shift+" : "");
        const bool is_ascii = key.sym > 0 && key.sym < 128;
        input.key = {with + SDL_GetKeyName(key.sym),
                     is_ascii ? "" : with + SDL_GetScancodeName(key.scancode), event.repeat != 0};
    }
}

bool Window::take(const SDL_Event& event, bool is_typing, FrameInput& input) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
    case SDL_MOUSEMOTION:
        point_at(event.motion.x, event.motion.y);
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point_at(event.button.x, event.button.y);
        if (event.button.button <= SDL_BUTTON_RIGHT) {
            constexpr std::array buttons{ImGuiMouseButton_Left, ImGuiMouseButton_Middle,
                                         ImGuiMouseButton_Right};
            io.MouseDown[buttons[event.button.button - 1U]] = event.button.state == SDL_PRESSED;
        }
        return true;
    case SDL_MOUSEWHEEL:
        io.MouseWheel += event.wheel.preciseY;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(event.key, is_typing, input);
        return true;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(is_typing && !key_was_command_ ? event.text.text : "");
        key_was_command_ = false;
        return is_typing;
    case SDL_DROPFILE:
        dropping_.emplace_back(event.drop.file);
        SDL_free(event.drop.file);
        return false;
    case SDL_DROPCOMPLETE:
        input.dropped = std::exchange(dropping_, {});
        return true;
    case SDL_QUIT:
        input.wants_to_close = true;
        return true;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) {
            io.MousePos = {-FLT_MAX, -FLT_MAX};
        }
        return false;
    default:
        return false;
    }
}

void Window::take_events(bool is_typing, FrameInput& input) {
    for (bool has_moved = false; !events_.empty();) {
        const SDL_Event event = events_.front();
        if (has_moved && event.type != SDL_MOUSEMOTION) {
            return; // The pointer arrives a frame before whatever is done there.
        }
        events_.pop_front();
        has_moved = event.type == SDL_MOUSEMOTION;
        frames_to_settle_ = 1; // The panels are drawn before the views take their input.
        if (take(event, is_typing, input)) {
            frames_to_settle_ = settling_frames;
            return;
        }
    }
}

FrameInput Window::begin_frame(bool is_typing) {
    // Queued events are processed and shown before more are polled.
    for (SDL_Event event; !owes_a_frame_ && SDL_PollEvent(&event) != 0;) {
        events_.push_back(event);
    }
    FrameInput input;
    if (frames_to_settle_ > 0) {
        --frames_to_settle_;
    } else {
        take_events(is_typing, input);
    }
    measure();

    const Clock::time_point now = Clock::now();
    owed_since_ = owes_a_frame_ ? owed_since_ : now;
    const bool is_overdue = now - owed_since_ > std::chrono::milliseconds(100);
    input.is_shown = (frames_to_settle_ == 0 && events_.empty()) || is_overdue;
    owes_a_frame_ = !input.is_shown;
    ImGui::GetIO().DeltaTime =
        std::clamp(std::chrono::duration<float>(now - last_frame_).count(), 1e-5F, 1.0F);
    last_frame_ = now;
    ImGui::NewFrame();
    return input;
}

void Window::draw_lists() const {
    SDL_Renderer* const renderer = display_.renderer();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList* const list = data.CmdLists[i];
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 box = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                                static_cast<int>(box.z - box.x), static_cast<int>(box.w - box.y)};
            if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) {
                continue;
            }
            constexpr int stride = sizeof(ImDrawVert);
            const ImDrawVert* const first = list->VtxBuffer.Data + command.VtxOffset;
            SDL_RenderSetClipRect(renderer, &clip);
            SDL_RenderGeometryRaw(
                renderer, std::bit_cast<SDL_Texture*>(command.GetTexID()), &first->pos.x, stride,
                reinterpret_cast<const SDL_Color*>(&first->col), stride, &first->uv.x, stride,
                list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer, nullptr);
}

void Window::hold_events() {
    frames_to_settle_ = std::max(frames_to_settle_, settling_frames);
}

Vec2 Window::size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(display_.window(), &width, &height);
    return {std::max(1.0 * width, 200.0), std::max(1.0 * height, 200.0)};
}

bool Window::has_focus() const {
    return (SDL_GetWindowFlags(display_.window()) &
            (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS)) != 0;
}

void Window::show(const FrameInput& input) {
    if (input.is_shown) {
        SDL_RenderClear(display_.renderer());
        draw_lists();
        display_.present();
    }
}

} // namespace lintel::edit
