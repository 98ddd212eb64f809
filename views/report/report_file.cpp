#include "report/report_file.h"

#include "base/text.h"
#include "charts/chart_export.h"
#include "items/table_text.h"
#include "report/report_html.h"
#include "theme.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextTable>

namespace benchlens {
namespace {

constexpr int pageWidth = 900; ///< of the text, in the charts' pixels, in HTML and PDF alike

PictureSettings settingsFor(const Report::Figure& figure)
{
    return {.width = pageWidth, .height = figure.source(1).rows.empty() ? 380 : 0, .mostRows = figure.mostRows};
}

QByteArray htmlFile(const Report& report)
{
    // As images, the drawings keep their ids apart, and nothing in them can act.
    const QString body = reportBody(report, [](const Report::Figure& figure) {
        const Chart chart = figure.source(figure.mostRows);
        return QString(R"(<img alt="%1" src="data:image/svg+xml;base64,%2">)")
            .arg(htmlText(joinedCaption({chart.title, chart.subtitle})),
                 chartFile(figure.source, settingsFor(figure), PictureFormat::Svg).toBase64());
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
td:first-child, .long { overflow-wrap: anywhere; min-width: 9em; }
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

/// Qt lays out lazily, and an edit meanwhile leaves the rest of the text without lines.
void layOutWhole(QTextDocument& document)
{
    document.setPageSize(document.pageSize());
    document.pageCount();
}

/// The end of a short table that closely follows the heading, or else room for a few lines.
double endOfOpening(QTextDocument& document, const QTextBlock& heading)
{
    const double least = document.documentLayout()->blockBoundingRect(heading).top() + 150;
    QTextBlock block = heading;
    for (int count = 0; count < 4 && block.isValid(); ++count, block = block.next()) {
        if (QTextTable* table = QTextCursor(block).currentTable(); table && table->rows() <= 12)
            return std::max(least,
                            document.documentLayout()->blockBoundingRect(table->lastCursorPosition().block()).bottom());
    }
    return least;
}

/// A heading does not stay behind at the foot of a page.
void keepHeadingsWithTheirText(QTextDocument& document)
{
    const double pageHeight = document.pageSize().height();
    const auto pageOf = [&](double y) { return static_cast<int>(y / pageHeight); };
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() < 2)
            continue;
        const double top = document.documentLayout()->blockBoundingRect(block).top();
        if (pageOf(top) != pageOf(endOfOpening(document, block))) {
            QTextBlockFormat breaking;
            breaking.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).mergeBlockFormat(breaking);
            layOutWhole(document);
        }
    }
}

/// The text is laid out around blanks, and the charts are painted there as lines and letters, not as pixels.
class PdfPages
{
public:
    PdfPages(const Report& report, double pageHeight)
    {
        QImage blank(1, 1, QImage::Format_RGB32);
        blank.fill(Qt::white);
        QFont font("DejaVu Sans");
        font.setPixelSize(12);
        font.setHintingPreference(QFont::PreferNoHinting);
        m_text.setDefaultFont(font);
        m_text.setDocumentMargin(0);
        m_text.setUseDesignMetrics(true);
        m_text.setDefaultStyleSheet(reportStyle());
        m_text.setHtml(reportBody(report, [this](const Report::Figure& figure) {
            const QSize size =
                m_charts.emplace_back(chartDrawing(figure.source, settingsFor(figure))).boundingRect().size();
            return QString(R"(<img src="blank" width="%1" height="%2">)").arg(size.width()).arg(size.height());
        }));
        m_text.addResource(QTextDocument::ImageResource, QUrl("blank"), blank);
        m_text.setPageSize({pageWidth, pageHeight});
        layOutWhole(m_text);
        keepHeadingsWithTheirText(m_text);
    }

    int count() const { return m_text.pageCount(); }

    void paint(QPainter& painter, int page)
    {
        const QRectF area({0, page * m_text.pageSize().height()}, m_text.pageSize());
        painter.save();
        painter.translate(0, -area.top());
        painter.setClipRect(area);
        QAbstractTextDocumentLayout::PaintContext paper;
        paper.palette = Theme().palette(); // whatever the window's theme
        paper.clip = area;
        m_text.documentLayout()->draw(&painter, paper);
        auto chart = m_charts.begin();
        for (QTextBlock block = m_text.begin(); block.isValid(); block = block.next()) {
            if (block.length() < 2 || !block.begin().fragment().charFormat().isImageFormat())
                continue;
            const QPointF corner = block.layout()->position() + block.layout()->lineAt(0).position();
            if (area.contains(corner + QPointF(1, 1)))
                painter.drawPicture(corner, *chart);
            ++chart;
        }
        painter.restore();
    }

private:
    QTextDocument m_text;
    std::vector<QPicture> m_charts;
};

QByteArray pdfFile(const Report& report)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(printable(report.title));
    writer.setCreator("Benchlens");
    writer.setResolution(QPicture().logicalDpiX());
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {14, 14, 14, 10}, QPageLayout::Millimeter});
    const double scale = static_cast<double>(writer.width()) / pageWidth;
    const QRectF sheet(0, 0, pageWidth, writer.height() / scale);
    PdfPages pages(report, sheet.height() - 30);
    QPainter painter(&writer);
    painter.scale(scale, scale);
    QFont footer("DejaVu Sans");
    footer.setPixelSize(11);
    for (int page = 0; page < pages.count(); ++page) {
        if (page > 0)
            writer.newPage();
        pages.paint(painter, page);
        painter.setFont(footer);
        painter.setPen(Theme().colourOf(Tone::Muted));
        painter.drawText(sheet, Qt::AlignBottom | Qt::AlignRight,
                         Tr::tr("Page %1 of %2").arg(asText(page + 1), asText(pages.count())));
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
