#include "charts/chart_export.h"

#include "base/text.h"
#include "charts/plot.h"
#include "items/charts/chart_table.h"
#include "items/table_text.h"

#include <qcustomplot.h>

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QUuid>

namespace benchlens {
namespace {

constexpr int rowHeight = 24;
constexpr int frameHeight = 140;

Chart chartFor(const ChartSource& source, const PictureSettings& settings)
{
    // Rows of many sides are tall. A picture of 4,000 pixels has this many lines, and only more rows make it taller.
    constexpr int usualMostLines = 160;
    Chart chart = chartWithin(source, settings.mostRows,
                              settings.height > 0 ? (settings.height - frameHeight) / 16
                                                  : std::max(usualMostLines, settings.mostRows));
    constexpr int lowestPanel = 130;
    const int room = panelColumnsFor(100, {settings.width, settings.height}) *
                     std::max(1, (settings.height - frameHeight) / lowestPanel);
    return settings.height > 0 && std::ssize(chart.panels) > room ? source(room) : chart;
}

int fittingHeightOf(const Chart& chart, int width)
{
    const auto count = static_cast<int>(chart.panes().size());
    const int columns = panelColumnsFor(count, {width, 0});
    const int rows = (count + columns - 1) / columns;
    if (const std::optional<ValueGrid>& grid = chart.panes().front().grid)
        return frameHeight + rows * (40 + grid->rows * (grid->rows > 8 ? 26 : 48));
    if (count > 1)
        return frameHeight + rows * (columns > 2 ? 220 : 280);
    return chart.rows.empty() ? 520 : std::max(240, frameHeight + chart.heightInRows() * rowHeight);
}

/// Writes a word into an SVG, to mark where the layer that it is on begins or ends.
class Marker : public QCPLayerable
{
public:
    Marker(QCustomPlot* plot, const QString& layer)
        : QCPLayerable(plot, layer)
    {
    }

    QRegularExpression element() const { return QRegularExpression("<text[^>]*>" + m_word + "</text>"); }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override
    {
        painter->setPen(Qt::black);
        painter->drawText(QPointF(0, 0), m_word);
    }

private:
    QString m_word = QUuid::createUuid().toString(QUuid::Id128);
};

/// A chart drawn for a file, apart from any window.
class Picture
{
public:
    Picture(const ChartSource& source, const PictureSettings& settings)
    {
        const Chart chart = chartFor(source, settings);
        m_title = chart.title;
        const int fittingHeight = fittingHeightOf(chart, settings.width);
        m_size = QSize(settings.width, settings.height > 0 ? settings.height : fittingHeight);
        // A real family, since an SVG cannot use Qt's alias; and a size that is the same at any screen resolution.
        QFont font("DejaVu Sans");
        font.setPointSizeF(12.5 * 72 / m_plot.logicalDpiY());
        font.setHintingPreference(QFont::PreferNoHinting);
        m_plot.setFont(font);
        drawChart(m_plot, chart, {{settings.isDark}, m_size, settings.hasHeading, true});
        m_ground = Theme{settings.isDark}.ground();
    }

    QImage image(double scale)
    {
        QImage image(m_size * scale, QImage::Format_RGB32);
        QCPPainter painter(&image);
        painter.scale(scale, scale);
        paint(painter);
        return image;
    }

    QPicture drawing()
    {
        QPicture drawing;
        QCPPainter painter(&drawing);
        painter.setMode(QCPPainter::pmVectorized);
        paint(painter);
        drawing.setBoundingRect({{}, m_size});
        return drawing;
    }

    void writePdf(QIODevice& device)
    {
        QPdfWriter writer(&device);
        writer.setTitle(printable(m_title));
        writer.setCreator("Benchlens");
        writer.setResolution(m_plot.logicalDpiX());
        const QSizeF points = QSizeF(m_size) * 72 / m_plot.logicalDpiX();
        writer.setPageLayout(
            QPageLayout(QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}));
        QCPPainter painter(&writer);
        painter.setMode(QCPPainter::pmVectorized);
        paint(painter);
    }

    /// Qt 6.4 writes no clip paths, so the data is put into a clipped group afterwards.
    QByteArray svg()
    {
        const auto* start = new Marker(&m_plot, "background");
        m_plot.addLayer("end of data", m_plot.layer("main"));
        const auto* end = new Marker(&m_plot, "end of data");
        QBuffer buffer;
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        generator.setSize(m_size);
        generator.setViewBox(QRect({}, m_size));
        generator.setResolution(m_plot.logicalDpiX());
        // Some versions of Qt escape a title and some do not, so it is put in afterwards.
        generator.setTitle("title");
        generator.setDescription("Benchlens");
        QCPPainter painter(&generator);
        painter.setMode(QCPPainter::pmVectorized);
        paint(painter);

        QString areas;
        for (const QCPAxisRect* area : m_plot.axisRects())
            areas += QString(R"(<rect x="%1" y="%2" width="%3" height="%4"/>)")
                         .arg(asText(area->left()), asText(area->top()), asText(area->width()), asText(area->height()));
        const QString clipping = "</g><clipPath id=\"axes\">" + areas + "</clipPath><g clip-path=\"url(#axes)\"><g>";
        return QString::fromUtf8(buffer.data())
            .replace(start->element(), clipping)
            .replace(end->element(), "</g></g><g>")
            .replace("<title>title</title>", "<title>" + htmlText(m_title) + "</title>")
            .replace(R"(font-family="DejaVu Sans")", R"(font-family="DejaVu Sans, Verdana, sans-serif")")
            .toUtf8();
    }

private:
    void paint(QCPPainter& painter)
    {
        painter.fillRect(QRect({}, m_size).adjusted(0, 0, 1, 1), m_ground);
        painter.setMode(QCPPainter::pmNonCosmetic);
        m_plot.toPainter(&painter, m_size.width(), m_size.height());
        painter.end();
    }

    QCustomPlot m_plot;
    QString m_title;
    QSize m_size;
    QColor m_ground;
};

} // namespace

std::optional<PictureFormat> pictureFormatOf(const QString& path)
{
    const qsizetype place = QStringList{"png", "svg", "pdf", "csv"}.indexOf(QFileInfo(path).suffix().toLower());
    return place < 0 ? std::nullopt : std::optional(static_cast<PictureFormat>(place));
}

std::vector<PicturePreset> picturePresets()
{
    // Text has one size in all, so the smaller the picture, the larger its text once it is in place.
    return {{"slide", Tr::tr("Slide, 1920 × 1080"), {800, 450, 2.4, 16}},
            {"paper", Tr::tr("Column of a paper"), {420, 340, 4, 12, false, false}},
            {"readme", Tr::tr("README, light"), {830, 0, 2}},
            {"readme-dark", Tr::tr("README, dark"), {830, 0, 2, 25, true}}};
}

QString captionOf(const ChartSource& source, const PictureSettings& settings)
{
    const Chart chart = chartFor(source, settings);
    return joinedCaption({chart.title, chart.subtitle});
}

QImage chartImage(const ChartSource& source, const PictureSettings& settings)
{
    return Picture(source, settings).image(settings.scale);
}

QPicture chartDrawing(const ChartSource& source, const PictureSettings& settings)
{
    return Picture(source, settings).drawing();
}

QByteArray chartFile(const ChartSource& source, const PictureSettings& settings, PictureFormat format)
{
    if (format == PictureFormat::Csv) {
        const Table table = chartTable(settings.height > 0 ? chartFor(source, settings) : source(settings.mostRows));
        return csvTable(table, table.allRows()).toUtf8();
    }
    Picture picture(source, settings);
    if (format == PictureFormat::Svg)
        return picture.svg();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Pdf)
        picture.writePdf(buffer);
    else
        picture.image(settings.scale).save(&buffer, "PNG");
    return buffer.data();
}

} // namespace benchlens
