#pragma once

#include "formats/google/rows.h"
#include "formats/reading.h"

#include <deque>

namespace benchlens {

/// Google Benchmark's console and CSV reports: lines of context, and then rows. A text may hold several.
class PrintedReports
{
public:
    /// For a line outside the rows. One that begins a context ends the run before it.
    void takeContext(const QString& line);
    /// A copy that lives as long as the rows need it.
    std::string_view keep(std::string_view text) { return m_texts.emplace_back(text); }
    void add(GoogleRow row);
    void endRun();
    Reading finish(const QString& format, Reading::Role role) &&;

    std::vector<Problem> problems;

private:
    void set(const QString& key, const QString& value)
    {
        m_context.children.push_back({key, value, Field::Kind::Text});
    }

    std::vector<Run> m_runs;
    std::optional<GoogleRows> m_rows;
    std::deque<std::string> m_texts;
    Field m_context;
    Field m_caches{"caches", {}, Field::Kind::List};
    QString m_lastLine;
};

} // namespace benchlens
