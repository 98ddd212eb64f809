#pragma once

#include <cstdint>

namespace benchlens {

/// What a colour should say; the theme, or the terminal, picks the colour.
enum class Tone : std::uint8_t { Plain, Muted, Bad, Good, Caution, Notable };

} // namespace benchlens
