#pragma once

#include "items/charts/chart.h"

#include <QByteArray>
#include <QImage>

#include <optional>

namespace benchlens {

enum class PictureFormat : std::uint8_t { Png, Svg, Pdf };

/// By the file's extension.
std::optional<PictureFormat> pictureFormatOf(const QString& path);

struct PictureSettings {
    int width = 900;
    int height = 0;   ///< 0: as tall as the rows need
    double scale = 2; ///< pixels of a PNG for each unit of size
    int mostRows = 25;
    QString title; ///< empty: the chart's own
    bool isDark = false;
};

QImage chartImage(const ChartSource& source, const PictureSettings& settings);

QByteArray chartFile(const ChartSource& source, const PictureSettings& settings, PictureFormat format);

} // namespace benchlens
