#include "report/report_file.h"

#include "base/text.h"
#include "charts/chart_export.h"
#include "items/table_text.h"
#include "report/report_html.h"
#include "report/report_pages.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>

namespace benchlens {
namespace {

QByteArray htmlFile(const Report& report)
{
    // As images, the SVGs cannot clash in their ids or run scripts.
    const QString body = reportBody(report, [](const Report::Figure& figure) {
        const Chart chart = figure.source(figure.mostRows);
        return QString(R"(<img alt="%1" src="data:image/svg+xml;base64,%2">)")
            .arg(htmlText(joinedCaption({chart.title, chart.subtitle})),
                 chartFile(figure.source, pictureSettingsFor(figure), PictureFormat::Svg).toBase64());
    });
    return QString(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1</title>
<style>%2body { font: 14px/1.45 system-ui, sans-serif; max-width: 960px; margin: 32px auto; padding: 0 16px; background: #fff; overflow-wrap: break-word; }
div { overflow-x: auto; font-size: 13px; }
td { font-variant-numeric: tabular-nums; }
.long { overflow-wrap: anywhere; min-width: 16em; }
th { white-space: nowrap; }
img { max-width: 100%; }
</style>
</head>
<body>
%3</body>
</html>
)")
        .arg(htmlText(report.title), reportStyle(), body)
        .toUtf8();
}

QByteArray pdfFile(const Report& report)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(printable(report.title));
    writer.setCreator("Benchlens");
    writer.setResolution(QPicture().logicalDpiX());
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {14, 14, 14, 10}, QPageLayout::Millimeter});
    ReportPages pages(report);
    QPainter painter(&writer);
    for (int page = 0; page < pages.count(); ++page) {
        if (page > 0)
            writer.newPage();
        pages.paint(painter, page, writer.width());
    }
    painter.end();
    return buffer.data();
}

} // namespace

std::optional<ReportFormat> reportFormatOf(const QString& path)
{
    const qsizetype place = QStringList{"html", "pdf"}.indexOf(QFileInfo(path).suffix().toLower());
    return place < 0 ? std::nullopt : std::optional(static_cast<ReportFormat>(place));
}

QByteArray reportFile(const Report& report, ReportFormat format)
{
    return format == ReportFormat::Html ? htmlFile(report) : pdfFile(report);
}

} // namespace benchlens
