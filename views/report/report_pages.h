#pragma once

#include "charts/chart_export.h"
#include "items/report/report.h"

#include <QTextDocument>

class QTextTable;

namespace benchlens {

inline constexpr int reportWidth = 900;                ///< of the text, in the charts' pixels, in HTML and PDF alike
inline constexpr double reportPageShape = 273.0 / 182; ///< the height of an A4 page's text over its width

PictureSettings pictureSettingsFor(const Report::Figure& figure);

/// A report on paper. It is laid out as one long column, and cut between lines, rows and figures. The charts are
/// painted as lines and letters, not as pixels.
class ReportPages
{
public:
    explicit ReportPages(const Report& report);

    int count() const { return static_cast<int>(m_pages.size()); }
    /// With the page's number, into that width.
    void paint(QPainter& painter, int page, double width);

private:
    /// A stretch of the column.
    struct Strip {
        double top = 0;
        double bottom = 0;
    };

    /// What no page break may pass through.
    struct Piece {
        double top = 0;
        Strip header; ///< of the table that it is a row of
        bool staysWithPrevious = false;
    };

    struct Sheet {
        Strip header;
        Strip body;
    };

    std::vector<Piece> pieces();
    void addRows(const QTextTable& table, std::vector<Piece>& all);
    void cut();
    void paintStrip(QPainter& painter, const Strip& strip);

    QTextDocument m_text;
    std::vector<QPicture> m_charts;
    QSizeF m_pageSize;
    std::vector<Sheet> m_pages;
};

} // namespace benchlens
