#include "report/report_pages.h"

#include "base/text.h"
#include "report/report_html.h"
#include "theme.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextTable>

namespace benchlens {
namespace {

constexpr int footerHeight = 30;
constexpr int charactersPerLine = 126;

bool isFigure(const QTextBlock& block)
{
    return block.length() > 1 && block.begin().fragment().charFormat().isImageFormat();
}

/// Words stay whole, so a long name must be able to break between its parts, and one without any somewhere.
void allowBreaksInLongNames(QTextDocument& document)
{
    static const QRegularExpression longWord(R"(\S{22,})");
    static const QRegularExpression part(R"(.{8,40}?([_/,<.]|::)|.{40})");
    QTextCursor cursor(&document);
    cursor.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        int added = 0;
        for (const QRegularExpressionMatch& word : longWord.globalMatch(block.text())) {
            for (const QRegularExpressionMatch& each : part.globalMatch(word.captured())) {
                cursor.setPosition(block.position() + added++ +
                                   static_cast<int>(word.capturedStart() + each.capturedEnd()));
                cursor.insertText(QChar(0x200b));
            }
        }
    }
    cursor.endEditBlock();
}

} // namespace

PictureSettings pictureSettingsFor(const Report::Figure& figure)
{
    const Chart chart = figure.source(figure.mostRows);
    const bool hasOwnHeight = !chart.rows.empty() || !chart.panels.empty() || chart.grid;
    return {.width = reportWidth,
            .height = figure.height > 0 || hasOwnHeight ? figure.height : 380,
            .mostRows = figure.mostRows};
}

ReportPages::ReportPages(const Report& report)
{
    QImage blank(1, 1, QImage::Format_RGB32);
    blank.fill(Qt::white);
    QFont font("DejaVu Sans");
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferNoHinting);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WordWrap);
    wrapping.setUseDesignMetrics(true);
    m_text.setDefaultFont(font);
    m_text.setDefaultTextOption(wrapping);
    m_text.setDocumentMargin(0);
    m_text.setDefaultStyleSheet(reportStyle());
    const auto addChart = [&](const Report::Figure& figure) {
        PictureSettings settings = pictureSettingsFor(figure);
        QPicture chart = chartDrawing(figure.source, settings);
        settings.height = static_cast<int>(0.85 * reportPageShape * reportWidth);
        if (chart.boundingRect().height() > settings.height)
            chart = chartDrawing(figure.source, settings);
        const QSize size = m_charts.emplace_back(chart).boundingRect().size();
        return QString(R"(<img src="blank" width="%1" height="%2">)").arg(size.width()).arg(size.height());
    };
    m_text.setHtml(reportBody(report, addChart, charactersPerLine));
    m_text.addResource(QTextDocument::ImageResource, QUrl("blank"), blank);
    allowBreaksInLongNames(m_text);
    m_text.setTextWidth(reportWidth);
    // A table that is still too wide makes all the print smaller, rather than lose its last columns.
    const double width = std::max<double>(reportWidth, m_text.size().width());
    m_pageSize = {width, reportPageShape * width};
    cut();
}

void ReportPages::addRows(const QTextTable& table, std::vector<Piece>& all)
{
    constexpr double padding = 4;
    const auto topOf = [&](int row) {
        return m_text.documentLayout()->blockBoundingRect(table.cellAt(row, 0).firstCursorPosition().block()).top() -
               padding;
    };
    const Strip header{topOf(0), topOf(std::min(1, table.rows() - 1))};
    all.push_back({header.top, {}, true});
    for (int row = 1; row < table.rows(); ++row)
        all.push_back({topOf(row), header, row < 3 || row + 1 == table.rows()});
}

std::vector<ReportPages::Piece> ReportPages::pieces()
{
    std::vector<Piece> all;
    int toKeep = 0; // how many more pieces belong to the last heading
    for (auto each = m_text.rootFrame()->begin(); !each.atEnd(); ++each) {
        if (const auto* table = qobject_cast<QTextTable*>(each.currentFrame())) {
            const size_t first = all.size();
            addRows(*table, all);
            all[first].staysWithPrevious = std::exchange(toKeep, 0) > 0;
        }
        const QTextBlock block = each.currentBlock();
        if (!block.isValid() || block.length() < 2)
            continue;
        const double top = m_text.documentLayout()->blockBoundingRect(block).top();
        const bool isHeading = block.blockFormat().headingLevel() > 0;
        for (int line = 0; line < block.layout()->lineCount(); ++line) {
            all.push_back({top + block.layout()->lineAt(line).y(), {}, toKeep > (isHeading ? 5 : 0) || line == 1});
            toKeep = isFigure(block) ? 0 : std::max(0, toKeep - 1);
        }
        toKeep = isHeading ? 6 : toKeep;
    }
    all.push_back({m_text.size().height()});
    return all;
}

void ReportPages::cut()
{
    const std::vector<Piece> all = pieces();
    for (size_t first = 0; first + 1 < all.size();) {
        const Strip header = all[first].header;
        const double limit = all[first].top + m_pageSize.height() - footerHeight - (header.bottom - header.top);
        size_t fitting = first + 1;
        while (fitting + 1 < all.size() && all[fitting + 1].top <= limit)
            ++fitting;
        size_t next = fitting;
        while (next > first && all[next].staysWithPrevious)
            --next;
        next = next == first ? fitting : next;
        m_pages.push_back({header, {all[first].top, all[next].top}});
        first = next;
    }
}

void ReportPages::paintStrip(QPainter& painter, const Strip& strip)
{
    if (strip.bottom <= strip.top)
        return;
    const QRectF area(0, strip.top, m_pageSize.width(), strip.bottom - strip.top);
    painter.save();
    painter.translate(0, -area.top());
    painter.setClipRect(area.adjusted(-1, 0, 1, 0.5));
    QAbstractTextDocumentLayout::PaintContext paper;
    paper.palette = Theme().palette();       // whatever the window's theme
    paper.clip = area.adjusted(0, 3, 0, -3); // or the neighbours' text would lie unseen in the file
    m_text.documentLayout()->draw(&painter, paper);
    auto chart = m_charts.begin();
    for (QTextBlock block = m_text.begin(); block.isValid(); block = block.next()) {
        if (!isFigure(block))
            continue;
        const QPointF corner = block.layout()->position() + block.layout()->lineAt(0).position();
        if (area.contains(corner + QPointF(1, 1)))
            painter.drawPicture(corner, *chart);
        ++chart;
    }
    painter.restore();
    painter.translate(0, area.height());
}

void ReportPages::paint(QPainter& painter, int page, double width)
{
    painter.save();
    painter.scale(width / m_pageSize.width(), width / m_pageSize.width());
    QFont footer("DejaVu Sans");
    footer.setPixelSize(11);
    painter.setFont(footer);
    painter.setPen(Theme().colourOf(Tone::Muted));
    painter.drawText(QRectF({}, m_pageSize), Qt::AlignBottom | Qt::AlignRight,
                     Tr::tr("Page %1 of %2").arg(asText(page + 1), asText(count())));
    paintStrip(painter, m_pages[page].header);
    paintStrip(painter, m_pages[page].body);
    painter.restore();
}

} // namespace benchlens
