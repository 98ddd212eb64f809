#pragma once

#include "items/charts/chart.h"

#include <QByteArray>
#include <QImage>

#include <QPicture>
#include <optional>

namespace benchlens {

enum class PictureFormat : std::uint8_t { Png, Svg, Pdf, Csv };

/// By the file's extension.
std::optional<PictureFormat> pictureFormatOf(const QString& path);

struct PictureSettings {
    int width = 900;
    int height = 0;   ///< 0: as tall as the rows need
    double scale = 2; ///< pixels of a PNG for each unit of size
    int mostRows = 25;
    bool isDark = false;
    bool hasHeading = true;

    friend bool operator==(const PictureSettings&, const PictureSettings&) = default;
};

struct PicturePreset {
    QString key; ///< as `--preset` takes it
    QString title;
    PictureSettings settings;
};

std::vector<PicturePreset> picturePresets();

/// What the heading says, or would say, at that size.
QString captionOf(const ChartSource& source, const PictureSettings& settings);

QImage chartImage(const ChartSource& source, const PictureSettings& settings);

/// To be painted into a document. Its bounds are its size.
QPicture chartDrawing(const ChartSource& source, const PictureSettings& settings);

/// As CSV, the points that the picture would have.
QByteArray chartFile(const ChartSource& source, const PictureSettings& settings, PictureFormat format);

} // namespace benchlens
