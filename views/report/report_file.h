#pragma once

#include "items/report/report.h"

namespace benchlens {

enum class ReportFormat : std::uint8_t { Html, Pdf };

/// By the file's extension.
std::optional<ReportFormat> reportFormatOf(const QString& path);

QByteArray reportFile(const Report& report, ReportFormat format);

} // namespace benchlens
