#include "theme.h"

#include <array>

namespace benchlens {

Theme Theme::of(const QPalette& palette)
{
    return {palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness()};
}

QColor Theme::ground() const
{
    return isDark ? 0x1e2126 : 0xffffff;
}

QColor Theme::grid() const
{
    return isDark ? 0x353a42 : 0xe6e8eb;
}

QColor Theme::colourOf(Tone tone) const
{
    constexpr std::array<QRgb, 6> light = {0x1f2328, 0x69707a, 0xc2410c, 0x00795c, 0x9a7000, 0x8250a8};
    constexpr std::array<QRgb, 6> dark = {0xe3e6ea, 0x9aa2ad, 0xff8a5c, 0x3fcfa5, 0xe6c14d, 0xc9a0ec};
    return (isDark ? dark : light).at(static_cast<size_t>(tone));
}

QColor Theme::colourOf(const Ink& ink) const
{
    // Okabe and Ito's palette comes first, without its yellow and black, which vanish on one ground or the other.
    constexpr std::array<QRgb, 20> colours = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x7f7f7f,
                                              0x8c6d31, 0x7b4fc9, 0x9aa800, 0xc2185b, 0x00a5b5, 0x4a5fa5, 0xf0806c,
                                              0x3f7d20, 0xb48ce0, 0xa33b20, 0x63b889, 0xd040c8, 0xb8a070};
    if (const QColor chosen(ink.chosenColour); chosen.isValid())
        return chosen;
    if (ink.tone != Tone::Plain)
        return colourOf(ink.tone);
    const QColor colour = colours.at(ink.colour % colours.size());
    return isDark ? colour.lighter(120) : colour;
}

QPalette Theme::palette() const
{
    const QColor window = isDark ? 0x2a2e35 : 0xf3f4f6;
    QPalette palette(isDark ? 0x363b44 : 0xf6f7f9, window);
    palette.setColor(QPalette::Base, ground());
    palette.setColor(QPalette::AlternateBase, isDark ? 0x23272d : 0xf8f9fb);
    palette.setColor(QPalette::Highlight, isDark ? 0x2f4f73 : 0xcde2f7);
    palette.setColor(QPalette::Link, isDark ? 0x79b8ff : 0x0a5fb4);
    palette.setColor(QPalette::PlaceholderText, colourOf(Tone::Muted));
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colourOf(Tone::Plain));
        palette.setColor(QPalette::Disabled, role, isDark ? 0x7d8590 : 0xa0a6ae);
    }
    return palette;
}

QPixmap Theme::swatch(int colour, int size) const
{
    QPixmap square(size, size);
    square.fill(colourOf(Ink{.colour = colour}));
    return square;
}

QColor translucent(QColor colour, float opacity)
{
    colour.setAlphaF(opacity);
    return colour;
}

} // namespace benchlens
