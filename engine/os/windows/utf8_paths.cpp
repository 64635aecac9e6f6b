// Makes std::filesystem::path read a string as UTF-8, which is how it writes one. MinGW's GCC 12.2
// widens it byte by byte instead, so the linker sends that conversion here.
#include <codecvt>
#include <locale>

namespace lintel::os {

using Widener = std::codecvt<wchar_t, char, std::mbstate_t>;

Widener::result widen_utf8(const Widener* widener, std::mbstate_t& state, const char* from,
                           const char* from_end, const char*& from_next, wchar_t* to,
                           wchar_t* to_end, wchar_t*& to_next) asm("__wrap_" LINTEL_WIDEN_SYMBOL);

Widener::result widen_utf8(const Widener* /*widener*/, std::mbstate_t& state, const char* from,
                           const char* from_end, const char*& from_next, wchar_t* to,
                           wchar_t* to_end, wchar_t*& to_next) {
    static const std::codecvt_utf8_utf16<wchar_t> utf8;
    return utf8.in(state, from, from_end, from_next, to, to_end, to_next);
}

} // namespace lintel::os
